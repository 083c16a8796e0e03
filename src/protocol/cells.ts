/**
 * A cell has a URI only while its notebook is open. Until then, the notebook's URI in this scheme stands in for it, with
 * the cell's index as its fragment, and the extension leads from there to the cell.
 */
export const CLOSED_CELL_SCHEME = 'lineage-lens-cell';

export const JUPYTER_NOTEBOOK = 'jupyter-notebook';
