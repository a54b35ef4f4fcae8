import { createEffect, createMemo, For, type JSX, on, Show, untrack } from 'solid-js';
import { holdsCredentials } from '../../verbs/source/credentials.ts';
import { maskedLines } from '../../verbs/source/masked-lines.ts';
import { MASKED } from '../../verbs/source/spread-secrets.ts';
import type { SourceText } from '../../workspace/source/source.ts';
import { takeIdleFocus } from '../pointing/idle-focus.ts';
import { veil } from '../pointing/veil.ts';
import { createRowScroll, ROW_PX } from '../records/row-scroll.ts';
import { createQuery } from '../state/query.ts';
import { formatCount } from '../widgets/figures.ts';
import { highlight, loadLanguage, type Token } from './highlight.ts';
import './source.css';

/** A file is highlighted a block at a time, as it is scrolled to. Most files are one block. */
const BLOCK_LINES = 1500;
const LINE_CHARS = 2000;

/** A file of any length, of which only the lines in view are drawn. */
export function CodeView(props: { text: SourceText; onLine?: (line: number) => void }): JSX.Element {
  let scroller!: HTMLDivElement;
  const lines = createMemo(() => {
    const [{ file, lines: all }, mask] = [props.text, veil()];
    if (!mask) return all;
    return holdsCredentials(file) ? all.map(() => MASKED) : maskedLines(all, 0, all.length, mask);
  });
  const name = createMemo(() => props.text.file.name);
  const line = createMemo(() => props.text.line);
  const scroll = createRowScroll(
    () => scroller,
    () => lines().length,
    0,
  );
  const language = createQuery(() => loadLanguage(name()));
  const tokensOf = createMemo(() => {
    const [all, grammar] = [lines(), language.pending() ? undefined : language.value()];
    const blocks: Token[][][] = [];
    return (row: number): Token[] => {
      const block = Math.floor(row / BLOCK_LINES);
      blocks[block] ??= highlight(all.slice(block * BLOCK_LINES, (block + 1) * BLOCK_LINES).map(cut), grammar);
      return blocks[block][row % BLOCK_LINES] ?? [];
    };
  });
  const first = (): number => Math.floor(scroll.top());
  const rows = createMemo(() =>
    Array.from(
      { length: Math.min(lines().length - first(), Math.ceil(scroll.visible()) + 1) },
      (_, at) => first() + at,
    ),
  );
  const widest = createMemo(() => lines().reduce((most, each) => Math.max(most, each.length), 0));
  const isMeasured = createMemo(() => scroll.visible() > 1);

  createEffect(
    on([name, line, isMeasured], ([now, wanted = 1], before) => {
      const isInView =
        before?.[0] === now && before[2] && wanted > scroll.top() && wanted <= scroll.top() + scroll.visible();
      if (!isInView) scroll.scrollTo(wanted - 1 - Math.floor(untrack(scroll.visible) / 3));
    }),
  );

  return (
    <div
      ref={(element) => takeIdleFocus((scroller = element))}
      class="code mono"
      role="group"
      tabindex="0"
      aria-label={`Text of ${name()}`}
      data-spot="source"
    >
      <div style={{ height: `${scroll.contentPx()}px`, 'min-width': `${Math.min(widest(), LINE_CHARS + 30) + 12}ch` }}>
        <div class="code-viewport" style={{ height: `${Math.min(scroll.contentPx(), scroll.visible() * ROW_PX)}px` }}>
          <div
            style={{
              translate: `0 ${Math.round((first() - scroll.top()) * ROW_PX)}px`,
              '--digits': `${Math.max(2, String(lines().length).length)}ch`,
            }}
          >
            <For each={rows()}>
              {(row) => (
                <div class="code-line" aria-current={row + 1 === line()} data-spot={`source:line:${row + 1}`}>
                  <span class="code-number" onClick={() => props.onLine?.(row + 1)}>
                    {row + 1}
                  </span>
                  <code>
                    <For each={tokensOf()(row)}>
                      {({ text, scope }) => (
                        <Show when={scope} fallback={text}>
                          <span data-scope={scope}>{text}</span>
                        </Show>
                      )}
                    </For>
                  </code>
                </div>
              )}
            </For>
          </div>
        </div>
      </div>
    </div>
  );
}

function cut(line: string): string {
  if (line.length <= LINE_CHARS) return line;
  return `${line.slice(0, LINE_CHARS)}… ${formatCount(line.length - LINE_CHARS)} more characters`;
}
