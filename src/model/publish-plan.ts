/** What a dry run of `publish` sends to the process that forked it, if there is anything to apply. */
export interface PublishPlan {
  /** The steps, as they were printed. */
  readonly steps: readonly string[];
  /** `4 changes in https://…` */
  readonly changes: string;
  readonly privileges: readonly string[];
}
