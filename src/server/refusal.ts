import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { UserError } from '../model/user-error';

/** Fails the request with a UserError's own words, which editors show as they are. */
export async function orRefusal<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof UserError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  }
}
