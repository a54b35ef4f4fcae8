import { toTool } from '../../app/verbs/tools.ts';
import { VERBS } from '../../app/verbs/verbs.ts';

const INTRODUCTION = `# Verbs

<!-- Generated from the verbs' schemas. After changing a verb: npx vitest run test/docs -u -->

A verb is something that Claude, an MCP client or a script can do to the open log. Each is the tool \`analyser_<verb>\`,
and a script calls it with \`inquest run LOG --verb <verb> --input JSON\`. The descriptions are the ones a model reads.

- A reply is \`{"ok": true, "result": …}\`, or \`{"ok": false, "error": "…"}\` with what to do instead.
- Record indexes start at 0. A time may be given as ISO text, epoch milliseconds or an age such as \`15m\`.
- A result for a model is at most 40,000 characters, and says what it left out and how to get the rest.
- \`context\` answers in under 1,500 tokens, and names any section that it left out. Its \`problems\` are the warnings and
  errors by pattern; for a cluster or a log over 256 MiB it gives the \`aggregate\` call that lists them instead.
- Results are [masked](risk-review.md), and some calls need [approval](assistant.md).
`;

function typeOf(schema): string {
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(' | ');
  if (schema.type === 'array') return `[${typeOf(schema.items)}]`;
  if (!schema.properties) return [schema.type ?? 'any'].flat().join(' | ');
  return `{${Object.keys(schema.properties)
    .map((name) => name + (schema.required?.includes(name) ? '' : '?'))
    .join(', ')}}`;
}

function sectionOf(verb) {
  const { description, inputSchema } = toTool(verb);
  const cell = (text) => text.replaceAll('|', '\\|').replaceAll('\n', ' ');
  const rows = Object.entries(inputSchema.properties ?? {}).map(([name, schema]) => {
    const required = inputSchema.required?.includes(name) ? ' (required)' : '';
    return `| \`${name}\`${required} | \`${cell(typeOf(schema))}\` | ${cell(literal(schema.description ?? ''))} |`;
  });
  const asked = verb.mostlyAsked
    ? 'Most calls need approval.'
    : verb.approval
      ? 'Some calls need approval.'
      : 'Never needs approval.';
  const offered = verb.hostedOnly ? ' Offered only to the hosted Claude Code.' : '';
  return [
    `## ${verb.name}`,
    ...literal(description).split('\n'),
    asked + offered,
    ['| parameter | type | meaning |', '| --- | --- | --- |', ...rows].join('\n'),
  ].join('\n\n');
}

const literal = (text) => text.replaceAll(/[\\<*]/g, '\\$&');

export const verbsPage = () => `${[INTRODUCTION.trimEnd(), ...VERBS.map(sectionOf)].join('\n\n')}\n`;
