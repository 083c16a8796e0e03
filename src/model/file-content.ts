/** A file's decoded text, or the reason why there is none. */
export type FileContent = string | SkippedFile;

export interface SkippedFile {
  readonly kind: 'unreadable' | 'limit';
  /** A whole sentence that names the cause. */
  readonly message: string;
}
