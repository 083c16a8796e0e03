/** `footer` runs along the foot of each printed page. */
export function styleSheet(footer: string): string {
  const content = footer.replace(
    /[^\w .,-]/gu,
    (character) => `\\${character.codePointAt(0)?.toString(16).padStart(6, '0') ?? ''} `,
  );
  return `
:root {
  --ink: #1b2430; --soft: #566170; --line: #d5dae1; --wash: #f3f5f8; --accent: #17365d;
  --warn: #8f3f00; --warn-wash: #fdeedd; --good: #1c6039; --good-wash: #e4f2e9;
  --sans: "Segoe UI", "Helvetica Neue", Arial, "Liberation Sans", sans-serif;
  --serif: Georgia, "Palatino Linotype", P052, "Liberation Serif", serif;
  --mono: Consolas, Menlo, "Liberation Mono", monospace;
}
* { box-sizing: border-box; }
html { color-scheme: light; background: #e8ebef; print-color-adjust: exact; }
body { margin: 0; color: var(--ink); font: 14px/1.5 var(--sans); overflow-wrap: anywhere; }
main { max-width: 880px; margin: 32px auto; padding: 56px 64px 32px; background: #fff; border-top: 6px solid var(--accent); box-shadow: 0 1px 6px #0002; }
h1, h2 { font-family: var(--serif); font-weight: normal; color: var(--accent); }
h1 { margin: 0 0 .4em; font-size: 2.1em; line-height: 1.15; }
h2 { margin: 1.5em 0 .5em; padding-bottom: .2em; border-bottom: 1.5px solid var(--accent); font-size: 1.4em; }
h2 span { display: inline-block; min-width: 1.1em; color: var(--soft); }
h3 { margin: 1.3em 0 .4em; font-size: 1em; }
h2, h3, h2 + p, h3 + p, thead { break-after: avoid; }
p { margin: .5em 0; break-inside: avoid; }
.whole { white-space: nowrap; }
.kicker, th { color: var(--soft); font-size: .78em; font-weight: bold; letter-spacing: .08em; text-transform: uppercase; }
.kicker { margin: 0 0 .6em; letter-spacing: .16em; }
.lead { margin: 0 0 1em; color: var(--soft); font: italic 1.15em/1.4 var(--serif); }
code, pre { font: .9em/1.45 var(--mono); white-space: pre-wrap; }
h3 code { font-size: .95em; font-weight: bold; }
small { color: var(--soft); font-size: .9em; }
dl { margin: 0; break-inside: avoid; }
dl div { display: flex; gap: 1em; padding: .3em 0; break-inside: avoid; }
dl div + div { border-top: 1px solid var(--line); }
header dl { padding: .4em 1em; background: var(--wash); }
dt { flex: 0 0 10.5em; color: var(--soft); }
header dt { flex-basis: 9.5em; }
dd { margin: 0; min-width: 0; }
.caution ul { margin: .7em 0; padding: .5em 1em; list-style: none; background: #fdf9f1; border-left: 3px solid #c58a2a; }
li { padding: .25em 0; break-inside: avoid; }
table { width: 100%; margin: .6em 0 1em; border-collapse: collapse; table-layout: fixed; font-size: .92em; font-variant-numeric: tabular-nums; }
th, td { padding: .4em .7em .4em 0; text-align: left; vertical-align: top; }
th { border-bottom: 1px solid var(--soft); }
tbody { border-bottom: 1px solid var(--line); break-inside: avoid; }
tr + tr td { padding-top: 0; }
.verdict { padding: .1em .45em; border-radius: 3px; background: var(--wash); color: var(--soft); font-size: .88em; font-weight: bold; box-decoration-break: clone; }
.verdict.warn { background: var(--warn-wash); color: var(--warn); }
.verdict.good { background: var(--good-wash); color: var(--good); }
.calculation h3 { margin: .9em 0 .25em; }
.step { display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between; gap: 0 2em; margin: .25em 0; padding: .45em .9em; background: var(--wash); border-left: 3px solid var(--line); break-inside: avoid; }
pre { margin: 0; }
figure { margin: 1em 0; text-align: center; break-inside: avoid; }
figure > svg { max-width: 100%; }
figcaption { margin-top: .7em; color: var(--soft); font-size: .85em; }
figcaption span { margin: 0 .8em; white-space: nowrap; }
path { fill: none; stroke: var(--soft); stroke-width: 1.2; }
marker { fill: var(--soft); }
path.declared { stroke-dasharray: 5 3; }
path.stale { stroke-dasharray: 1 3; }
path.differs { stroke: #c25a00; stroke-width: 2.4; }
marker.differs { fill: #c25a00; }
.box rect { fill: var(--wash); stroke: #98a3b2; }
.box.consumer rect, .box.outside rect { fill: #fff; }
.box.outside rect { stroke: var(--soft); stroke-dasharray: 5 3; }
.box text { fill: var(--ink); font: 10px var(--sans); }
.box .role { fill: var(--soft); font-size: 8px; font-weight: bold; letter-spacing: .7px; }
.box .name { font-size: 12px; font-weight: bold; }
.box .detail { fill: var(--soft); }
.box .column { font-family: var(--mono); }
.box.subject rect { fill: var(--accent); stroke: var(--accent); }
.box.subject text { fill: #fff; }
footer { margin-top: 3em; color: var(--soft); font-size: .8em; }
@media screen and (max-width: 700px) {
  main { margin: 0; padding: 24px 16px; }
  dl div { display: block; }
}
@media print {
  html { background: none; }
  body { font-size: 9.5pt; line-height: 1.42; }
  main { max-width: none; margin: 0; padding: 0; border: 0; box-shadow: none; }
  figure > svg { max-height: 205mm; }
  footer { display: none; }
}
@page {
  margin: 16mm 16mm 18mm;
  @bottom-left { content: "${content}"; color: #566170; font: 7.5pt Arial, sans-serif; }
  @bottom-right { content: "Page " counter(page) " of " counter(pages); color: #566170; font: 7.5pt Arial, sans-serif; }
}
`;
}
