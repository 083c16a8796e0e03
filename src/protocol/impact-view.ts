import type { ChangeReport, ConsumerReport, Effect, GapReport, LiteralReport } from '../model/impact-report';
import type { Location } from '../model/location';
import type { Excerpt } from './excerpt';

/** As much of an impact report as its page shows. */
export interface ImpactView {
  readonly changes: Excerpt<ChangeView>;
  /** Only the effects that some consumer has, most serious first. */
  readonly effects: readonly { readonly effect: Effect; readonly consumers: Excerpt<ConsumerView> }[];
  readonly literals: Excerpt<LiteralReport>;
  readonly gaps: Excerpt<GapReport>;
  readonly basis: string;
}

export interface ChangeView extends Pick<ChangeReport, 'kind' | 'description' | 'location'> {
  readonly feeds: Excerpt<string>;
}

export interface ConsumerView extends Pick<ConsumerReport, 'name' | 'layer' | 'reason' | 'acknowledged'> {
  /** One for each line. */
  readonly places: Excerpt<Location>;
}
