import { createDice } from '../../scripts/samples/dice.ts';

export const fluxtionNode = (id: string, style: string, className: string, data = '') =>
  `<node id="${id}"><data key="vertex_label"><jGraph:ShapeNode><jGraph:label text="&lt;&lt;Thing&gt;&gt;&#10;id:${id}&#10;class:${className}"/><jGraph:Style properties="${style}"/></jGraph:ShapeNode></data>${data}</node>`;

/** Each edge is written `from>to`. */
export function graphml(nodes: string[], edges: string[] = []) {
  const declared = nodes.map((node) => (node.startsWith('<') ? node : `<node id="${node}"/>`));
  const joined = edges.map((edge) => `<edge source="${edge.split('>')[0]}" target="${edge.split('>')[1]}"/>`);
  return `<?xml version="1.0"?>\n<graphml xmlns:jGraph="http://www.jgraph.com/"><graph edgedefault="undirected">\n${[...declared, ...joined].join('\n')}\n</graph></graphml>`;
}

/** Twenty layers, in which each node is fed by one or two from the three before its own. */
export function layeredGraphml(size: number) {
  const dice = createDice(size);
  const width = Math.ceil(size / 20);
  const nodes = Array.from({ length: size }, (_, at) => `node${at}`);
  const edges = nodes.slice(width).flatMap((node, at) => {
    const layer = Math.floor(at / width) + 1;
    const feeder = (back: number) => `node${Math.max(0, layer - back) * width + dice.between(0, width - 1)}>${node}`;
    return dice.roll() < 0.5 ? [feeder(1)] : [feeder(1), feeder(dice.between(1, 3))];
  });
  return graphml(nodes, edges);
}
