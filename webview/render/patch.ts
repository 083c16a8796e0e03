import type { Core, ElementDefinition } from 'cytoscape';

/** Makes the graph hold these elements, touching only those that differ: most clicks change a few of hundreds. */
export function patch(graph: Core, elements: readonly ElementDefinition[]): void {
  const wanted = new Set(elements.map(({ data }) => data.id));
  graph.batch(() => {
    graph
      .elements()
      .filter((element) => !wanted.has(element.id()))
      .remove();
    const added: ElementDefinition[] = [];
    for (const definition of elements) {
      const { data, position, classes } = definition;
      const drawn = JSON.stringify(definition);
      const element = graph.getElementById(data.id ?? '');
      if (element.empty()) added.push({ ...definition, data: { ...data, drawn } });
      else if (element.data('drawn') !== drawn) {
        element.data({ ...data, drawn }).classes(classes ?? '');
        if (position) element.position(position);
      }
    }
    graph.add(added);
  });
}
