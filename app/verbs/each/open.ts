import type { Workspace } from '../../workspace/workspace.ts';
import { analysisForm } from '../open/analysis-form.ts';
import { bundleForm } from '../open/bundle-form.ts';
import { discoverForm, graphmlForm } from '../open/graph-forms.ts';
import { type Form, type OpenCall, type OpenInput, openInput } from '../open/form.ts';
import { baselineForm, followForm, logForm } from '../open/log-forms.ts';
import { closeForm, projectForm, restoreForm } from '../open/project-forms.ts';
import { defineVerb } from '../verb.ts';

/** The first whose key is given is the one meant. */
const FORMS: Form[] = [
  logForm,
  baselineForm,
  projectForm,
  bundleForm,
  graphmlForm,
  discoverForm,
  analysisForm,
  restoreForm,
  closeForm,
  followForm,
];

export const open = defineVerb({
  name: 'open',
  description:
    'Open or close one thing: a log, baseline, project, GraphML or evidence bundle; or run a saved analysis. A large log answers with its progress, and queries wait for it.',
  input: openInput,
  mostlyAsked: true,
  effect: (input, workspace) => prepare(input, workspace).effect ?? 'stored',
  approval(input, workspace) {
    const { action, consequence } = prepare(input, workspace);
    return { action, consequence };
  },
  run: (input, context) => prepare(input, context.workspace).run(context),
});

function prepare(input: OpenInput, workspace: Workspace): OpenCall {
  const given = (Object.keys(input) as (keyof OpenInput)[]).filter((key) => input[key] !== undefined);
  const form = FORMS.find(({ keys }) => keys.some((key) => given.includes(key)));
  if (!form)
    throw new Error(`Say what to open or close, with one of: ${FORMS.flatMap(({ keys }) => keys).join(', ')}.`);
  const others = given.filter((key) => !form.keys.includes(key) && !form.takes?.includes(key));
  if (others.length > 0) throw new Error(`One call does one thing. Call again without ${others.join(', ')}.`);
  return form.prepare(input, workspace);
}
