import { fileAndLine, type Location } from '../model/location';

/**
 * A cell has a URI only while its notebook is open. Until then, the notebook's URI in this scheme stands in for it, with
 * the cell's index as its fragment, and the extension leads from there to the cell.
 */
export const CLOSED_CELL_SCHEME = 'lineage-lens-cell';

export const JUPYTER_NOTEBOOK = 'jupyter-notebook';

/** The notebook editor shows no JSON, so there a line counts within its cell. */
export function placeLabel(location: Location): string {
  const { file, cell } = location;
  return cell ? `${file}, cell ${cell.index + 1}, line ${cell.range.start.line + 1}` : fileAndLine(location);
}
