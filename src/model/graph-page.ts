/** The element that holds the view, as JSON, in an exported page. */
export const EMBEDDED_VIEW_ID = 'lineage-view';

/** Cytoscape injects a `<style>`, which the page's policy refuses, unless an element already has this id. */
export const CYTOSCAPE_STYLESHEET_ID = '__________cytoscape_stylesheet';
