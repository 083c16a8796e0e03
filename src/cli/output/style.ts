import { isatty } from 'node:tty';
import { createColors } from 'picocolors';
import type { Severity } from '../../model/finding';
import type { Effect } from '../../model/impact-report';
import { printable } from '../../model/printable';

const colours = createColors(isatty(1) && !process.env.NO_COLOR && process.env.TERM !== 'dumb');

type Paint = (text: string) => string;

function safely(paint: Paint): Paint {
  return (text) => paint(printable(text));
}

/** All text for standard output passes through one of these, which also makes it safe for a terminal. */
export const style = {
  plain: printable,
  name: safely(colours.bold),
  expression: safely(colours.cyan),
  literal: safely(colours.yellow),
  quiet: safely(colours.dim),
};

export const severityStyle: Readonly<Record<Severity, Paint>> = {
  error: safely(colours.red),
  warning: safely(colours.yellow),
  information: safely(colours.blue),
  hint: style.quiet,
};

export const effectStyle: Readonly<Record<Effect, Paint>> = {
  breaks: severityStyle.error,
  changes: severityStyle.warning,
  stale: severityStyle.warning,
  possible: severityStyle.information,
};
