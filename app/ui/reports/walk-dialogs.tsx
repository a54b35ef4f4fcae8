import Plus from 'lucide-solid/icons/plus';
import Trash from 'lucide-solid/icons/trash';
import { For, Show } from 'solid-js';
import { createStore } from 'solid-js/store';
import { CAPTION_CHARS } from '../../workspace/pointing/targets.ts';
import { SPEAKERS, type Walk } from '../../workspace/pointing/walk.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { showDialog } from '../widgets/Dialog.tsx';
import { SelectField, TextField } from '../widgets/Field.tsx';
import { FormDialog } from '../widgets/FormDialog.tsx';
import { TextArea } from '../widgets/TextArea.tsx';
import './reports.css';

export function editStep({ walks }: Workspace, walk: Walk, position: number): Promise<void> {
  const turns = (walk.conversation?.turns ?? []).map(({ id, text }) => ({ value: id, label: text.slice(0, 70) }));
  return showDialog((close) => {
    const [step, set] = createStore(structuredClone(walk.steps[position]!));
    const save = (): Promise<void> => walks.adjust(walk.name, ({ steps }) => ({ steps: steps.with(position, step) }));
    return (
      <FormDialog title={`Edit step ${position + 1}`} action="Save" close={close} onSubmit={save}>
        <TextArea autofocus label="Caption" rows={3} value={step.caption} onInput={(caption) => set({ caption })} />
        <For each={step.targets}>
          {(spot, at) => (
            <div class="walk-form-row">
              <TextField
                label={`Spotlight on ${spot.target}`}
                maxLength={CAPTION_CHARS}
                value={spot.caption ?? ''}
                onInput={(caption) => set('targets', at(), { caption })}
              />
              <IconButton
                icon={Trash}
                label={`Remove the spotlight on ${spot.target}`}
                onClick={() => set({ targets: step.targets.toSpliced(at(), 1) })}
              />
            </div>
          )}
        </For>
        <Show when={turns.length > 0}>
          <SelectField
            label="Show the conversation as far as"
            value={step.conversationThrough ?? ''}
            options={[{ value: '', label: 'The same turn as the step before' }, ...turns]}
            onChange={(id) => set('conversationThrough', id || undefined)}
          />
        </Show>
      </FormDialog>
    );
  });
}

export function editWalkDetails({ walks }: Workspace, { name, title, conversation }: Walk): Promise<void> {
  return showDialog((close) => {
    const [form, set] = createStore({ title, turns: structuredClone(conversation?.turns ?? []) });
    const addTurn = (): void =>
      set('turns', form.turns.length, {
        id: crypto.randomUUID().slice(0, 8),
        role: form.turns.at(-1)?.role === 'user' ? 'assistant' : 'user',
        text: '',
      });
    function save(): Promise<void> {
      const turns = form.turns.filter(({ text }) => text.trim() !== '');
      return walks.adjust(name, () => ({
        title: form.title.trim(),
        conversation: turns.length > 0 ? { version: 1, ...conversation, turns } : undefined,
      }));
    }
    return (
      <FormDialog title="Title and conversation" action="Save" close={close} onSubmit={save}>
        <TextField
          autofocus
          label="Title"
          placeholder={name}
          value={form.title}
          onInput={(text) => set('title', text)}
        />
        <For each={form.turns}>
          {(turn, at) => (
            <div class="walk-form-row">
              <TextArea
                label={SPEAKERS[turn.role]}
                rows={2}
                value={turn.text}
                onInput={(text) => set('turns', at(), { text })}
              />
              <IconButton
                icon={Trash}
                label={`Remove turn ${at() + 1}`}
                onClick={() => set({ turns: form.turns.toSpliced(at(), 1) })}
              />
            </div>
          )}
        </For>
        <div class="row">
          <Button small icon={Plus} onClick={addTurn}>
            Add a turn
          </Button>
          <span class="field-note">A conversation is shown with the steps, and never run.</span>
        </div>
      </FormDialog>
    );
  });
}
