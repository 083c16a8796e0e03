import type { Exhibit } from '../../model/exhibit';
import { printable } from '../../model/printable';
import { codeSpan, escaped, fenceFor } from '../markdown-text';
import type { Block, Grid, Inline, Line } from './blocks';
import { documentOf } from './document';

export function exhibitMarkdown(exhibit: Exhibit): string {
  const { title, lead, front, sections, footer } = documentOf(exhibit);
  return [
    `# Lineage exhibit: ${span(title)}`,
    ...(lead === undefined ? [] : [text(lead).trim()]),
    ...front.map(block),
    ...sections.flatMap((section, index) => [`## ${index + 1}. ${section.title}`, ...section.blocks.map(block)]),
    '---',
    text(footer),
  ].join('\n\n');
}

function block(item: Block): string {
  switch (item.kind) {
    case 'subheading':
      return `### ${line(item.line)}`;
    case 'paragraph':
      return line(item.line);
    case 'list':
      return item.items.map((entry) => `- ${line(entry)}`).join('\n');
    case 'facts':
      return item.facts.map(([label, value]) => `- **${label}:** ${line(value)}`).join('\n');
    case 'calculation':
      return [
        `### ${line(item.title)}`,
        ...item.steps.flatMap((step) => {
          const fence = fenceFor(step.text, 3);
          return [`At ${text(step.caption)}:`, `${fence}sql\n${printable(step.text)}\n${fence}`];
        }),
      ].join('\n\n');
    case 'figure':
      return table(item.fallback);
    case 'grid':
      return table(item);
  }
}

function table({ columns, groups }: Grid): string {
  const rows = groups.flatMap(({ shared, rows }) =>
    rows.map((cells, index) => [...shared.map((cell) => (index === 0 ? line(cell) : '')), ...cells.map(line)]),
  );
  return [columns.map(([heading]) => heading), columns.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function line(pieces: Line): string {
  return pieces.map(inline).join('').trim();
}

function inline(piece: Inline): string {
  if (typeof piece === 'string') return text(piece);
  if (piece.style === 'break') return '<br>';
  if (piece.style === 'code') return span(piece.text);
  return piece.style === 'strong' || piece.style === 'warn' ? `**${text(piece.text)}**` : text(piece.text);
}

function text(words: string): string {
  const body = escaped(printable(words), Infinity);
  return `${/^\s/.test(words) ? ' ' : ''}${body}${body && /\s$/.test(words) ? ' ' : ''}`;
}

/** Renderers differ on a `|` in a code span in a table, so that is written as plain text. */
function span(words: string): string {
  return words.includes('|') || words.trim() === '' ? text(words) : codeSpan(printable(words));
}
