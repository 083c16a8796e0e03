/** A failure that the user can mend. Its message is one line with the cause and the cure, shown with no stack trace. */
export class UserError extends Error {}
