/** The text of an .ipynb file. A cell that starts with `# ` is Markdown. */
export function jupyter(cells: readonly string[], metadata: object = { language_info: { name: 'python' } }): string {
  const saved = cells.map((text) => {
    const common = { metadata: {}, source: text.split(/(?<=\n)/) };
    return text.startsWith('# ')
      ? { cell_type: 'markdown', ...common }
      : { cell_type: 'code', execution_count: null, outputs: [], ...common };
  });
  return `${JSON.stringify({ cells: saved, metadata, nbformat: 4, nbformat_minor: 4 }, undefined, 1)}\n`;
}
