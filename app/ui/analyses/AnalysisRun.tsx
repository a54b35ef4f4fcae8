import Check from 'lucide-solid/icons/check';
import Play from 'lucide-solid/icons/play';
import X from 'lucide-solid/icons/x';
import { createSignal, For, type JSX, Match, onCleanup, Show, Switch } from 'solid-js';
import type { Outcome, Question } from '../../verbs/dispatcher.ts';
import { type Analysis, bindSteps, parametersOf } from '../../workspace/analyses.ts';
import { useApp } from '../state/app.ts';
import { Button } from '../widgets/Button.tsx';
import { confirmAction, Dialog, showDialog } from '../widgets/Dialog.tsx';
import { TextField } from '../widgets/Field.tsx';
import { ErrorNotice, Spinner } from '../widgets/States.tsx';
import { createSubmission } from '../widgets/submission.ts';
import { Readable } from './Readable.tsx';
import './analyses.css';

export const showRun = (analysis: Analysis): Promise<void> =>
  showDialog((close) => <AnalysisRun analysis={analysis} close={close} />);

/** An analysis comes with a project, which anyone may have written, so its steps are asked as a model's would be. */
async function ask({ action }: Question): Promise<true | string> {
  const question = { title: 'Allow this step?', text: `The analysis asks to ${action}.`, action: 'Allow' };
  return (await confirmAction(question)) || 'You did not allow it.';
}

const resultOf = (outcome: Outcome | undefined): object | undefined => (outcome?.ok ? outcome.result : undefined);

function AnalysisRun({ analysis, close }: { analysis: Analysis; close: () => void }): JSX.Element {
  const { loadDispatcher } = useApp();
  const parameters = parametersOf(analysis.steps);
  const [values, setValues] = createSignal(new Map(Object.entries(analysis.defaults)));
  const [steps, setSteps] = createSignal(analysis.steps);
  const [outcomes, setOutcomes] = createSignal<Outcome[]>([]);
  const submission = createSubmission(() => {});
  const closing = new AbortController();
  onCleanup(() => closing.abort());
  const isComplete = (): boolean => parameters.every((parameter) => (values().get(parameter) ?? '') !== '');

  async function run(): Promise<void> {
    setOutcomes([]);
    setSteps(bindSteps(analysis, Object.fromEntries([...values()].filter(([key]) => parameters.includes(key)))));
    const dispatcher = await loadDispatcher();
    for (const [at, step] of steps().entries()) {
      const outcome = await dispatcher.dispatch(step, { kind: 'script', signal: closing.signal, ask });
      setOutcomes([...outcomes(), outcome]);
      if (!outcome.ok) throw new Error(`Step ${at + 1} failed, so it stopped there. ${outcome.error}`);
    }
  }

  return (
    <Dialog
      title={analysis.name}
      width={680}
      onClose={close}
      onSubmit={() => submission.submit(run)}
      actions={
        <>
          <Button onClick={close}>{submission.isBusy() ? 'Stop' : 'Close'}</Button>
          <Button
            type="submit"
            variant="primary"
            icon={Play}
            autofocus={parameters.length === 0}
            disabled={!isComplete()}
            aria-disabled={submission.isBusy()}
          >
            {outcomes().length > 0 && !submission.isBusy() ? 'Run again' : 'Run'}
          </Button>
        </>
      }
    >
      <Show when={analysis.description}>
        <p class="muted">{analysis.description}</p>
      </Show>
      <For each={parameters}>
        {(parameter) => (
          <TextField
            mono
            autofocus
            label={parameter}
            value={values().get(parameter) ?? ''}
            onInput={(text) => setValues(new Map(values()).set(parameter, text))}
          />
        )}
      </For>
      <ol class="analysis-steps" aria-label="Steps">
        <For each={steps()}>
          {({ verb, input }, at) => (
            <li class="analysis-step">
              <div class="row">
                <span class="analysis-number" data-ok={outcomes()[at()]?.ok}>
                  <Switch fallback={at() + 1}>
                    <Match when={outcomes()[at()]?.ok}>
                      <Check role="img" aria-label="Done" />
                    </Match>
                    <Match when={outcomes()[at()]}>
                      <X role="img" aria-label="Failed" />
                    </Match>
                    <Match when={submission.isBusy() && outcomes().length === at()}>
                      <Spinner />
                    </Match>
                  </Switch>
                </span>
                <strong>{verb}</strong>
              </div>
              <Readable of={input} />
              <Show when={resultOf(outcomes()[at()])} keyed>
                {(result) => (
                  <details open={at() === steps().length - 1}>
                    <summary>Result</summary>
                    <div class="analysis-result" role="group" aria-label={`Result of step ${at() + 1}`} tabindex={0}>
                      <Readable of={{ ...result, image: undefined }} />
                    </div>
                  </details>
                )}
              </Show>
            </li>
          )}
        </For>
      </ol>
      <ErrorNotice text={submission.error()} />
    </Dialog>
  );
}
