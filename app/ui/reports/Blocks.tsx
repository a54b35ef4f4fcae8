import { For, type JSX, Show } from 'solid-js';
import { type Block, isLong, type Table, visible } from '../../workspace/reports/document.ts';
import { themed } from '../../workspace/reports/palette.ts';
import { LevelText } from '../records/RecordRow.tsx';
import { useWorkspace } from '../state/app.ts';
import { Notice } from '../widgets/States.tsx';

export function Blocks(props: { blocks: Block[] }): JSX.Element {
  return <For each={props.blocks}>{draw}</For>;
}

function draw(block: Block): JSX.Element {
  switch (block.kind) {
    case 'words':
      return (
        <blockquote class="report-words">
          <p class="eyebrow">{block.label}</p>
          <p>{visible(block.text)}</p>
        </blockquote>
      );
    case 'record':
      return (
        <figure class="report-record">
          <figcaption class="row">
            <LevelText level={block.level} />
            <RecordLink index={block.recordIndex}>{block.place}</RecordLink>
          </figcaption>
          <pre>{visible(block.text)}</pre>
        </figure>
      );
    case 'picture':
      // Inline, it has the window's font and theme, and its words can be masked in a picture of the window.
      return <div class="report-picture" role="img" aria-label={block.description} innerHTML={themed(block.svg)} />;
    case 'table':
      return <ReportTable table={block} />;
    case 'caption':
      return <p class="report-caption">{visible(block.text)}</p>;
    case 'warning':
      return <Notice tone="warning">{block.text}</Notice>;
  }
}

function RecordLink(props: { index: number; children: JSX.Element }): JSX.Element {
  const { view } = useWorkspace();
  return (
    <button type="button" class="link" onClick={() => void view.show({ selected: props.index, tab: 'records' })}>
      {props.children}
    </button>
  );
}

function ReportTable(props: { table: Table }): JSX.Element {
  const { columns, rows } = props.table;
  return (
    <div class="report-table" tabindex="0" role="group" aria-label="Table">
      <table>
        <thead>
          <tr>
            <For each={columns}>{({ heading, align }) => <th style={{ 'text-align': align }}>{heading}</th>}</For>
          </tr>
        </thead>
        <tbody>
          <For each={rows}>
            {({ cells, marked, recordIndex }) => (
              <tr data-marked={marked}>
                {cells.map((text, at) => (
                  <td style={{ 'text-align': columns[at]!.align }} data-long={isLong(text)}>
                    <Show when={at === 0 && text !== '' && recordIndex !== undefined} fallback={visible(text)}>
                      <RecordLink index={recordIndex!}>{visible(text)}</RecordLink>
                    </Show>
                  </td>
                ))}
              </tr>
            )}
          </For>
        </tbody>
      </table>
    </div>
  );
}
