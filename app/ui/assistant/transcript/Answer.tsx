import CircleQuestionMark from 'lucide-solid/icons/circle-question-mark';
import type { Token } from 'marked';
import { createMemo, ErrorBoundary, Index, type JSX, Show } from 'solid-js';
import { type Citation, UNVERIFIED } from '../../../assistant/transcript/citations.ts';
import { blocksOf, renderBlock } from '../text/markdown.ts';
import { useAssistant } from '../use-assistant.ts';

/** Markdown with its citations as links. `entryId` is absent while the words are being streamed. */
export function Answer(props: { text: string; entryId?: number }): JSX.Element {
  return (
    <div class="answer">
      <ErrorBoundary fallback={<p class="verbatim">{props.text}</p>}>
        <Index each={blocksOf(props.text)}>{(block) => <Block block={block()} entryId={props.entryId} />}</Index>
      </ErrorBoundary>
    </div>
  );
}

function Block(props: { block: Token; entryId?: number }): JSX.Element {
  const assistant = useAssistant();
  const block = createMemo(() => props.block, undefined, { equals: (before, now) => before.raw === now.raw });

  function draw(): Node[] {
    const fragment = renderBlock(block());
    for (const written of fragment.querySelectorAll('cite')) {
      const citation = assistant.cite(written.textContent, props.entryId);
      if (citation) written.replaceWith(citationLink(citation, () => void assistant.follow(citation)));
    }
    return [...fragment.children];
  }

  return <>{draw()}</>;
}

function citationLink(citation: Citation, follow: () => void): HTMLElement {
  return (
    <button
      type="button"
      class="citation"
      data-verified={citation.verified}
      data-tip={citation.verified ? undefined : UNVERIFIED}
      onClick={follow}
    >
      {citation.label}
      <Show when={!citation.verified}>
        <CircleQuestionMark />
        <span class="visually-hidden">, not checked</span>
      </Show>
    </button>
  ) as HTMLElement;
}
