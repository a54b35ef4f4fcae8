import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { type Edge, type Graph, type GraphNode, type NodeKind, toGraph } from './graph.ts';

const KINDS = new Map<string, NodeKind>([
  ['NODE', 'node'],
  ['EVENT', 'event'],
  ['EVENTHANDLER', 'handler'],
  ['EXPORTSERVICE', 'service'],
]);
const FRAMEWORK_PACKAGES = ['com.telamin.fluxtion.runtime.', 'com.fluxtion.runtime.', 'com.telamin.mongoose.'];
// oxfmt-ignore
const FRAMEWORK_CLASSES = new Set([
  'Clock', 'MutableDataFlowContext', 'MutableEventProcessorContext', 'NodeNameAuditor', 'CallbackDispatcherImpl',
  'SubscriptionManagerNode', 'ServiceRegistryNode', 'EventLogManager', 'ServiceListener', 'ExportFunctionAuditEvent',
]);
// oxfmt-ignore
const FRAMEWORK_IDS = new Set([
  'ClockStrategyEvent', 'EventLogControlEvent', 'ServiceListener', 'SinkRegistration', 'SinkDeregister', 'LifecycleEvent',
]);

/** Children by their tag, attributes under `@name` and text under `#text`. */
type Element = { [name: string]: Element[] | string | undefined };

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  removeNSPrefix: true,
  parseTagValue: false,
  alwaysCreateTextNode: true,
  // Without this, numeric references such as `&#10;` stay as they are written.
  htmlEntities: true,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

function children(parent: Element, tag: string): Element[] {
  const found = parent[tag];
  return Array.isArray(found) ? found : [];
}

function descendants(parent: Element, tag: string): Element[] {
  const below = Object.values(parent).flatMap((found) => (Array.isArray(found) ? found : []));
  return [...children(parent, tag), ...below.flatMap((child) => descendants(child, tag))];
}

function valueOf(element: Element | undefined, name: string): string | undefined {
  const value = element?.[name];
  return typeof value === 'string' && value !== '' ? value : undefined;
}

function parseXml(text: string, name: string): Element {
  if (/<!DOCTYPE/i.test(text)) throw new Error(`${name} has a DOCTYPE, which is not read. Remove that declaration.`);
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) {
    const { line, msg } = verdict.err;
    // The validator's words for this are a list of the open tags.
    const cause = msg.startsWith("Invalid '[") ? 'it ends before its tags are closed.' : msg;
    throw new Error(`${name} is not valid XML at line ${line}: ${cause} Fix it or export it again.`);
  }
  try {
    return parser.parse(text) as Element;
  } catch (cause) {
    throw new Error(`${name} could not be read: ${(cause as Error).message}. Export it again.`, { cause });
  }
}

/** Reads Fluxtion's GraphML or plain GraphML. Nested graphs are flattened. `name` is for errors. */
export function readGraphml(text: string, name: string): Graph {
  const [root] = children(parseXml(text.trimStart(), name), 'graphml');
  if (!root) throw new Error(`${name} is not GraphML: it has no <graphml> element. Choose another file.`);
  const keyNames = new Map(children(root, 'key').map((key) => [valueOf(key, '@id'), valueOf(key, '@attr.name')]));

  const byAttribute = new Map<string | undefined, GraphNode>();
  for (const element of descendants(root, 'node')) {
    const node = readNode(element, keyNames);
    if (node) byAttribute.set(valueOf(element, '@id') ?? node.id, node);
  }
  if (byAttribute.size === 0) throw new Error(`${name} declares no node. Choose another file.`);
  const edges = descendants(root, 'edge').flatMap((edge): Edge | [] => {
    const [from, to] = ['@source', '@target'].map((end) => byAttribute.get(valueOf(edge, end))?.id);
    return from === undefined || to === undefined ? [] : { from, to };
  });
  return toGraph([...byAttribute.values()], edges);
}

function readNode(element: Element, keyNames: Map<string | undefined, string | undefined>): GraphNode | undefined {
  const data = children(element, 'data');
  const inside = (tag: string): Element | undefined => descendants({ data }, tag)[0];
  const datum = (name: string): string | undefined =>
    valueOf(
      data.find(
        (item) => valueOf(item, '@key') === name || keyNames.get(valueOf(item, '@key'))?.toLowerCase() === name,
      ),
      '#text',
    );
  const declared = (name: string): string | undefined =>
    datum(`fluxtion.${name}`) ?? datum(`fluxtion.${name}`.toLowerCase());

  const lines = (valueOf(inside('label'), '@text') ?? '').split(/[\r\n]/).map((line) => line.trim());
  const labelled = (key: string): string | undefined =>
    lines
      .find((line) => line.startsWith(key))
      ?.slice(key.length)
      .trim() || undefined;
  const id = labelled('id:') ?? valueOf(element, '@id');
  if (id === undefined) return undefined;

  const className = declared('class') ?? labelled('class:');
  const styles = [declared('kind'), valueOf(inside('Style'), '@properties')].filter((style) => style !== undefined);
  const kind = styles.map((style) => KINDS.get(style.replaceAll('_', '').toUpperCase())).find(Boolean);
  return {
    id,
    className,
    kind: kind ?? (styles.length > 0 ? 'unknown' : 'node'),
    label: datum('label') ?? datum('name') ?? valueOf(inside('NodeLabel'), '#text'),
    scaffolding: declared('framework') === 'true' || isScaffolding(id, className),
    silent: declared('auditCapable') === 'false',
  };
}

function isScaffolding(id: string, className = ''): boolean {
  return (
    FRAMEWORK_IDS.has(id) ||
    FRAMEWORK_PACKAGES.some((prefix) => className.startsWith(prefix)) ||
    FRAMEWORK_CLASSES.has(className.split(/[.$]/).at(-1) ?? '')
  );
}
