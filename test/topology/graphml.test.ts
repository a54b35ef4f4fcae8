import fc from 'fast-check';
import { XMLValidator } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import { reachOf } from '../../app/workspace/topology/graph.ts';
import { readGraphml } from '../../app/workspace/topology/graphml.ts';
import { layOut } from '../../app/workspace/topology/layout.ts';
import { graphSvg } from '../../app/workspace/topology/svg.ts';
import { fluxtionNode, graphml, layeredGraphml } from './graphs.ts';

const read = (text: string) => readGraphml(text, 'g.graphml');
const FLUXTION = graphml(
  [
    fluxtionNode('Call', 'EVENT', 'org.x.Call'),
    fluxtionNode('cab', 'EVENTHANDLER', 'org.x.Lift$Cab').replace('node id="cab"', 'node id="7"'),
    fluxtionNode('door', 'ODD', 'org.x.Door', '<data key="fluxtion.auditCapable">false</data>'),
    fluxtionNode('clock', 'NODE', 'org.y.Clock'),
    fluxtionNode('context', 'NODE', 'com.fluxtion.runtime.Context'),
  ],
  ['Call>7', '7>door', '7>door', 'door>nowhere'],
);

test('reads Fluxtion labels and styles, and drops repeated and dangling edges', () => {
  expect(read(`\uFEFF\r\n${FLUXTION}`)).toMatchObject({
    nodes: [
      { id: 'Call', kind: 'event', scaffolding: false },
      { id: 'cab', kind: 'handler', className: 'org.x.Lift$Cab' },
      { id: 'door', kind: 'unknown', silent: true },
      { id: 'clock', scaffolding: true },
      { id: 'context', scaffolding: true },
    ],
    edges: [
      { from: 'Call', to: 'cab' },
      { from: 'cab', to: 'door' },
    ],
  });
});

test('reads the labels of plain GraphML, through nested graphs', () => {
  const { nodes, edges } = read(`<graphml><key id="d0" attr.name="Label"/><graph>
    <node id="n0"><data key="d0">R&amp;D</data><graph><node id="n1"><data key="d1"><y:ShapeNode><y:NodeLabel>db</y:NodeLabel></y:ShapeNode></data></node></graph></node>
    <node id="007"/><edge source="007" target="n1"/></graph></graphml>`);
  expect(Object.fromEntries(nodes.map(({ id, label }) => [id, label]))).toEqual({
    n0: 'R&D',
    n1: 'db',
    '007': undefined,
  });
  expect(edges).toEqual([{ from: '007', to: 'n1' }]);
});

test('decodes every reference of a large file', () => {
  const nodes = Array.from({ length: 3000 }, (_, at) => fluxtionNode(`n${at}`, 'NODE', `org.x.N${at}`));
  expect(read(graphml(nodes)).nodes.at(-1)).toMatchObject({ id: 'n2999', className: 'org.x.N2999' });
});

test.each([
  ['<!DOCTYPE g [<!ENTITY a "b">]><graphml/>', 'has a DOCTYPE'],
  [FLUXTION.slice(0, 400), 'is not valid XML at line'],
  ['<svg/>', 'is not GraphML'],
  ['<graphml><graph/></graphml>', 'declares no node'],
])('refuses %s', (text, reason) => {
  expect(() => read(text)).toThrow(`g.graphml ${reason}`);
});

test('damaged GraphML gives a whole graph or an error that names the file', () => {
  const piece = fc.constantFrom(
    '',
    '<',
    '>',
    '"',
    '&',
    '&#0;',
    '<node/>',
    '<edge/>',
    '<![CDATA[',
    '<__proto__/>',
    '<!--',
  );
  const edits = fc.array(fc.tuple(fc.nat(FLUXTION.length), fc.nat(30), piece), { maxLength: 3 });
  const outcome = (text: string) => {
    try {
      const { nodes, edges } = read(text);
      return edges.every(({ from, to }) => [from, to].every((end) => nodes.some(({ id }) => id === end)));
    } catch (error) {
      return (error as Error).message.startsWith('g.graphml ');
    }
  };
  fc.assert(
    fc.property(edits, (all) => {
      const text = all.reduce((was, [at, cut, put]) => was.slice(0, at) + put + was.slice(at + cut), FLUXTION);
      expect(outcome(text)).toBe(true);
    }),
    { seed: 4, numRuns: 400 },
  );
});

test('routes that would cover most of a large graph stop after three hops', () => {
  const ids = Array.from({ length: 50 }, (_, at) => `n${at}`);
  const chain = read(
    graphml(
      ids,
      ids.slice(1).map((id, at) => `n${at}>${id}`),
    ),
  );
  expect(reachOf(chain, 'n20', 'routes', true)).toMatchObject({ bounded: true, ids: new Set(ids.slice(17, 24)) });
  expect(reachOf(chain, 'n20', 'routes', false).ids.size).toBe(50);
});

test.each([
  ['layers', layeredGraphml(120)],
  ['no edges', graphml(['a', 'b', 'c', '__proto__'])],
  ['loops', graphml(['a', 'constructor'], ['a>a', 'a>constructor', 'constructor>a'])],
])('no two nodes overlap in a graph of %s', (_, text) => {
  const { boxes, routes } = layOut(read(text), 'top_down');
  const all = [...boxes.values()];
  const overlaps = all.flatMap((a, at) =>
    all.slice(0, at).filter((b) => a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < a.height),
  );
  expect(overlaps).toEqual([]);
  expect(JSON.stringify([all, routes])).not.toMatch(/NaN|null/);
});

test('a name stays text in a picture', () => {
  const svg = graphSvg({
    graph: { nodes: [{ id: '<script>&"\0', kind: 'node' }], edges: [] },
    orientation: 'top_down',
  });
  expect(XMLValidator.validate(svg)).toBe(true);
  expect(svg).toContain(String.raw`>&#60;script&#62;&#38;&#34;\u{0}</text>`);
});
