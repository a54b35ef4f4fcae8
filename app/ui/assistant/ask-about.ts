import { createSignal, onCleanup } from 'solid-js';
import type { Assistant } from '../../assistant/assistant.ts';
import type { Attachment } from '../../assistant/transcript/entry.ts';
import type { LogSlot } from '../../workspace/log-slot.ts';
import { formatCount } from '../widgets/figures.ts';
import { focusComposer } from './panel-state.ts';

export type Subject =
  | { kind: 'record'; index: number }
  | { kind: 'pattern'; id: string | number; template: string }
  | { kind: 'range'; fromMs: number; toMs: number };

/** What waits for the composer to attach it. */
export const [toAttach, setToAttach] = createSignal<Attachment[]>([]);

const ofTheView = new WeakSet<Attachment>();

/** An attachment that names something in one log would name something else in the next, so it goes with its log. */
export function detachWithLog(assistant: Assistant, logs: LogSlot): void {
  const stop = logs.current.listen((opened, before) => {
    if (opened?.id === before?.id) return;
    setToAttach([]);
    for (const attachment of assistant.attachments.get()) if (ofTheView.has(attachment)) assistant.detach(attachment);
  });
  onCleanup(stop);
}

/** Attaches something in the view to the next question. Nothing leaves the machine before Send. */
export function askAbout(subject: Subject): void {
  const attachment = attachmentFor(subject);
  ofTheView.add(attachment);
  setToAttach((all) => [...all, attachment]);
  focusComposer();
}

/** It names the subject and leaves the reading to a verb, which masks and marks what it returns. */
function attachmentFor(subject: Subject): Attachment {
  switch (subject.kind) {
    case 'record':
      return { label: `Record #${formatCount(subject.index)}`, text: `The record with recordIndex ${subject.index}.` };
    case 'pattern':
      return { label: `Pattern ${subject.template}`, text: `The records that match the filter pattern:${subject.id}` };
    case 'range': {
      const [from, to] = [Math.floor(subject.fromMs), Math.ceil(subject.toMs)];
      const [start, end] = [new Date(from).toISOString(), new Date(to).toISOString()];
      return {
        label: `${start.slice(11, 19)}–${end.slice(11, 19)} UTC`,
        text: `The records from ${start} to ${end} (from: ${from}, to: ${to}).`,
      };
    }
  }
}
