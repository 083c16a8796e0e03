/** A failure that the user can mend. Its message is one line with the cause and the cure, shown with no stack trace. */
export class UserError extends Error {
  readonly isUserError = true;
}

/** For errors that may come from another bundle, which has its own copy of the class. */
export function isUserError(error: unknown): error is UserError {
  return error instanceof Error && 'isUserError' in error;
}
