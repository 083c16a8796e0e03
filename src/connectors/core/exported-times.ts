// Times as a warehouse writes them, and as a spreadsheet writes them again. One with no zone is in UTC.

export type DateOrder = 'day-first' | 'month-first';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)(.*)$/;
const COMPACT = /^(20\d\d)(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)(.*)$/;
const DAY_THEN_NAME = /^(\d\d?)[-. ]+([a-z]{3})[a-z]*[-., ]+(\d{4}|\d\d)(?!\d)(.*)$/i;
const NAME_THEN_DAY = /^([a-z]{3})[a-z]*\.? (\d\d?),? (\d{4})(.*)$/i;
const CLOCK =
  /^(?:T|,?\s+)(\d\d?)[:.](\d\d)(?:[:.](\d\d)(?:[.,](\d+))?)?\s*(?:([AP])M)?\s*(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?$/i;

/** ISO 8601 in UTC. Undefined if it is no time, or if it needs an order and has none. */
export function readTime(text: string, order: DateOrder | undefined): string | undefined {
  let match = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (match) return timeOf(match[1], match[2], match[3], match[4]);
  if ((match = YEAR_LAST.exec(text))) {
    const [, first, separator, second, year, clock] = match;
    // No country puts the month first between dots.
    const known = separator === '.' || Number(first) === Number(second) ? 'day-first' : order;
    return known && (known === 'day-first' ? timeOf(year, second, first, clock) : timeOf(year, first, second, clock));
  }
  if ((match = DAY_THEN_NAME.exec(text))) return timeOf(match[3], monthNamed(match[2]), match[1], match[4]);
  if ((match = NAME_THEN_DAY.exec(text))) return timeOf(match[3], monthNamed(match[1]), match[2], match[4]);
  return timeOfNumber(text);
}

/** The orders in which a date such as `03/04/2026` can be read. None for a date that needs no order. */
export function ordersOf(text: string): DateOrder[] {
  if (!YEAR_LAST.test(text) || readTime(text, undefined) !== undefined) return [];
  return (['day-first', 'month-first'] as const).filter((order) => readTime(text, order) !== undefined);
}

function monthNamed(name = ''): number {
  return MONTHS.indexOf(name.toLowerCase()) + 1;
}

type Part = string | number | undefined;

function timeOf(yearText: Part, monthText: Part, dayText: Part, clock = ''): string | undefined {
  const [year, month, day] = [Number(yearText), Number(monthText) - 1, Number(dayText)];
  const date = new Date(Date.UTC(year < 100 ? 2000 + year : year, month, day));
  const offset = clock === '' ? 0 : millisecondsOf(clock);
  if (offset === undefined || date.getUTCMonth() !== month || date.getUTCDate() !== day) return undefined;
  return new Date(date.getTime() + offset).toISOString();
}

function millisecondsOf(clock: string): number | undefined {
  const match = CLOCK.exec(clock);
  if (!match) return undefined;
  const [, hours, minutes, seconds = 0, fraction = '', half, sign, zoneHours = 0, zoneMinutes = 0] = match;
  if (Number(hours) > 23 || Number(minutes) > 59 || Number(seconds) > 60) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toUpperCase() === 'P' ? 12 : 0) : Number(hours);
  const zone = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return (
    ((hour * 60 + Number(minutes) - zone) * 60 + Number(seconds)) * 1000 + Number(fraction.padEnd(3, '0').slice(0, 3))
  );
}

/** The day that a spreadsheet numbers 1970-01-01. */
const SPREADSHEET_EPOCH = 25_569;

/** A spreadsheet's day number, or seconds or milliseconds since 1970. For this century their ranges are far apart. */
function timeOfNumber(text: string): string | undefined {
  const digits = /^(\d+)(?:[.,]\d+)?$/.exec(text)?.[1]?.length;
  const number = Number(text.replace(',', '.'));
  if (digits === 5 && number > 36_525)
    return new Date(Math.round((number - SPREADSHEET_EPOCH) * 86_400) * 1000).toISOString();
  if (digits === 10 || digits === 13) return new Date(digits === 10 ? number * 1000 : number).toISOString();
  return undefined;
}
