import ArrowUp from 'lucide-solid/icons/arrow-up';
import Plus from 'lucide-solid/icons/plus';
import Trash from 'lucide-solid/icons/trash';
import { createSignal, For, type JSX, Show } from 'solid-js';
import { createStore, unwrap } from 'solid-js/store';
import { type Analysis, analysisSchema, bindSteps, parametersOf } from '../../workspace/analyses.ts';
import { parsePlainly } from '../../workspace/reports/report.ts';
import { useApp } from '../state/app.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { showDialog } from '../widgets/Dialog.tsx';
import { TextField } from '../widgets/Field.tsx';
import { FormDialog } from '../widgets/FormDialog.tsx';
import { INPUTS, toDraft, toStep, withVerb } from './step-form.ts';
import { Chooser, StepFields } from './StepFields.tsx';
import './analyses.css';

export const showEditor = (analysis?: Analysis): Promise<void> =>
  showDialog((close) => <AnalysisEditor analysis={analysis} close={close} />);

function AnalysisEditor({ analysis, close }: { analysis?: Analysis; close: () => void }): JSX.Element {
  const { workspace } = useApp();
  const { analyses } = workspace;
  const where = workspace.view.shown.get().text || 'level>=warn';
  const [name, setName] = createSignal(analysis?.name ?? '');
  const [description, setDescription] = createSignal(analysis?.description ?? '');
  const [steps, setSteps] = createStore((analysis?.steps ?? [{ verb: 'filter', input: { where } }]).map(toDraft));
  const [defaults, setDefaults] = createSignal(new Map(Object.entries(analysis?.defaults ?? {})));
  const parameters = (): string[] => parametersOf(steps.map(({ rows }) => rows.map(({ text }) => text)));

  async function save(): Promise<void> {
    const saved = parsePlainly(analysisSchema, {
      name: name(),
      description: description(),
      defaults: Object.fromEntries(
        [...defaults()].filter(([key, value]) => value !== '' && parameters().includes(key)),
      ),
      steps: unwrap(steps).map(toStep),
    });
    // Finds now what would keep it from ever running.
    bindSteps(saved, Object.fromEntries(parameters().map((parameter) => [parameter, 0])));
    if (analysis && analysis.name !== saved.name) await analyses.rename(analysis.name, saved.name);
    if (!analysis && analyses.find(saved.name)) throw new Error(`"${saved.name}" is taken. Choose another name.`);
    await analyses.save(saved);
  }

  return (
    <FormDialog
      title={analysis ? 'Edit the analysis' : 'New analysis'}
      action="Save"
      width={680}
      close={close}
      onSubmit={save}
    >
      <div class="field-pair">
        <TextField autofocus label="Name" value={name()} onInput={setName} />
        <TextField label="What it finds" value={description()} onInput={setDescription} />
      </div>
      <ol class="analysis-steps" aria-label="Steps">
        <For each={steps}>
          {(step, at) => (
            <li class="analysis-draft">
              <span class="analysis-number">{at() + 1}</span>
              <Chooser
                label={`Verb of step ${at() + 1}`}
                value={step.verb}
                options={[...INPUTS.keys()]}
                onChange={(verb) => setSteps(at(), withVerb(step, verb))}
              />
              <IconButton
                icon={ArrowUp}
                label={`Move step ${at() + 1} up`}
                disabled={at() === 0}
                onClick={() => setSteps(steps.toSpliced(at() - 1, 2, step, steps[at() - 1]!))}
              />
              <IconButton
                icon={Trash}
                label={`Remove step ${at() + 1}`}
                onClick={() => setSteps(steps.toSpliced(at(), 1))}
              />
              <StepFields
                step={step}
                number={at() + 1}
                onChange={(position, change) => setSteps(at(), 'rows', position, change)}
                onRemove={(position) => setSteps(at(), { rows: step.rows.toSpliced(position, 1) })}
              />
            </li>
          )}
        </For>
      </ol>
      <div class="row">
        <Button
          icon={Plus}
          onClick={() => setSteps(steps.length, toDraft({ verb: 'aggregate', input: { where, groupBy: 'pattern' } }))}
        >
          Add a step
        </Button>
        <p class="field-note">
          Write <code>{'{{name}}'}</code> for a value to give on each run.
        </p>
      </div>
      <Show when={parameters().length > 0}>
        <div class="field-pair">
          <For each={parameters()}>
            {(parameter) => (
              <TextField
                mono
                label={`Default for ${parameter}`}
                value={defaults().get(parameter) ?? ''}
                onInput={(text) => setDefaults(new Map(defaults()).set(parameter, text))}
              />
            )}
          </For>
        </div>
      </Show>
    </FormDialog>
  );
}
