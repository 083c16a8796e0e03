import type { RuleSettings } from '../model/config';
import type { RuleName, Severity } from '../model/finding';
import { type Acknowledgement, acknowledgementsIn, acknowledges } from '../model/acknowledgement';
import { gap } from './gap';
import { goldLiteral } from './gold-literal';
import { missingColumn } from './missing-column';
import type { CheckedFile, Rule, Violation } from './rule';
import { ruleDivergence } from './rule-divergence';
import { schemaBreak } from './schema-break';
import { checkUnused, unusedAcknowledgement } from './unused-acknowledgement';

const RULES: readonly Rule[] = [goldLiteral, missingColumn, schemaBreak, ruleDivergence, gap];

export interface RuleResult extends Violation {
  readonly rule: RuleName;
  readonly severity: Severity;
}

export function describeRules(): readonly Omit<Rule, 'check'>[] {
  return [...RULES, unusedAcknowledgement].map(({ name, severity, summary }) => ({ name, severity, summary }));
}

export function canAcknowledge(name: RuleName): boolean {
  return RULES.some((rule) => rule.name === name);
}

/** What the rules find in one file, less what it acknowledges. */
export function checkFile(file: CheckedFile, settings: RuleSettings): RuleResult[] {
  const results: RuleResult[] = [];
  const report = ({ name, severity: usual }: Omit<Rule, 'check'>, violation: Violation): void => {
    const severity = settings[name] ?? usual;
    if (severity === 'off') return;
    const { place, message, related, anchors, fix, quiet } = violation;
    // Field by field, since spreading objects of so many shapes is slow, and a hub's change has thousands.
    results.push({
      place,
      message,
      related,
      anchors,
      fix,
      rule: name,
      severity: quiet && severity !== 'hint' ? 'information' : severity,
    });
  };

  const acknowledgements = acknowledgementsIn(file.source, file.comments, file.statements).filter(
    ({ rule, reason }) => reason === '' || !RULES.some(({ name, perChange }) => perChange && name === rule),
  );
  const unused = new Set<Acknowledgement>(acknowledgements);
  // A rule that is off still runs, so that its acknowledgements do not look stale.
  for (const rule of RULES) {
    for (const violation of rule.check(file)) {
      const places = violation.anchors ?? [violation.place];
      const covering = acknowledgements.filter((candidate) =>
        places.some((place) => acknowledges(candidate, rule.name, place)),
      );
      for (const acknowledgement of covering) unused.delete(acknowledgement);
      if (covering.length === 0) report(rule, violation);
    }
  }
  for (const violation of checkUnused([...unused], file)) report(unusedAcknowledgement, violation);
  return results;
}
