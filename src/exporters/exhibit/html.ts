import type { Exhibit } from '../../model/exhibit';
import { htmlPage } from '../../model/html';
import { printable } from '../../model/printable';
import type { Block, Grid, Inline, Line } from './blocks';
import { diagram } from './diagram';
import { documentOf } from './document';
import { html } from './html-text';
import { styleSheet } from './style';

/** One page that runs no script and fetches nothing. */
export function exhibitHtml(exhibit: Exhibit): string {
  const { title, lead, front, sections, footer } = documentOf(exhibit);
  const body = sections.map(
    (section, index) => `<section${section.isCaution ? ' class="caution"' : ''}>
<h2><span>${index + 1}</span> ${html(section.title)}</h2>
${section.blocks.map(block).join('\n')}
</section>`,
  );
  const main = `<main>
<header>
<p class="kicker">Lineage exhibit</p>
<h1>${breakable(title)}</h1>
${lead === undefined ? '' : `<p class="lead">${html(lead)}</p>`}
${front.map(block).join('\n')}
</header>
${body.join('\n')}
<footer>${html(footer)}</footer>
</main>`;
  return htmlPage({
    title: `Lineage exhibit: ${printable(title)}`,
    allows: ["style-src 'unsafe-inline'", 'img-src data:'],
    head: ['<link rel="icon" href="data:,">', `<style>${styleSheet(footer)}</style>`],
    body: [main],
  });
}

function block(item: Block): string {
  switch (item.kind) {
    case 'subheading':
      return `<h3>${line(item.line)}</h3>`;
    case 'paragraph':
      return `<p>${line(item.line)}</p>`;
    case 'list':
      return `<ul>\n${item.items.map((entry) => `<li>${line(entry)}</li>\n`).join('')}</ul>`;
    case 'facts':
      return `<dl>\n${item.facts.map(([label, value]) => `<div><dt>${label}</dt><dd>${line(value)}</dd></div>\n`).join('')}</dl>`;
    case 'calculation': {
      const steps = item.steps.map(
        ({ text, caption }) => `<div class="step"><pre>${html(text)}</pre><small>${html(caption)}</small></div>`,
      );
      return `<div class="calculation"><h3>${line(item.title)}</h3>${steps.join('')}</div>`;
    }
    case 'figure':
      return diagram(item.subject, item.edges) ?? table(item.fallback);
    case 'grid':
      return table(item);
  }
}

function table({ columns, groups }: Grid): string {
  const head = columns.map(([heading, width]) => `<th scope="col" style="width:${width}%">${heading}</th>`);
  const bodies = groups.map(({ shared, rows }) => {
    const spanning = shared.map((cell) => `<td rowspan="${rows.length}">${line(cell)}</td>`).join('');
    const lines = rows.map(
      (cells, index) =>
        `<tr>${index === 0 ? spanning : ''}${cells.map((cell) => `<td>${line(cell)}</td>`).join('')}</tr>`,
    );
    return `<tbody>${lines.join('')}</tbody>\n`;
  });
  return `<table>\n<thead><tr>${head.join('')}</tr></thead>\n${bodies.join('')}</table>`;
}

function line(pieces: Line): string {
  return pieces.map(inline).join('');
}

function inline(piece: Inline): string {
  if (typeof piece === 'string') return prose(piece);
  switch (piece.style) {
    case 'break':
      return '<br>';
    case 'code':
      return `<code>${breakable(piece.text).replace(/(?<!\S)--[a-z]{1,12}\b/g, '<span class="whole">$&</span>')}</code>`;
    case 'strong':
      return `<strong>${prose(piece.text)}</strong>`;
    case 'quiet':
      return `<small>${html(piece.text)}</small>`;
    default:
      return `<span class="verdict ${piece.style}">${html(piece.text)}</span>`;
  }
}

/** A day never wraps at its hyphens. */
function prose(text: string): string {
  return html(text).replace(/\b\d{4}-\d\d-\d\d\b/g, '<span class="whole">$&</span>');
}

/** A long name wraps after a dot. */
function breakable(name: string): string {
  return html(name).replace(/\.(?=\D)/g, '.<wbr>');
}
