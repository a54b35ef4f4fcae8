import Download from 'lucide-solid/icons/download';
import Ellipsis from 'lucide-solid/icons/ellipsis';
import Pencil from 'lucide-solid/icons/pencil';
import Plus from 'lucide-solid/icons/plus';
import { createEffect, createMemo, For, Index, type JSX, onCleanup, Show } from 'solid-js';
import { evaluateReport } from '../../verbs/report/evaluate.ts';
import type { Report } from '../../workspace/reports/report.ts';
import { isSame } from '../../workspace/view.ts';
import { takeIdleFocus } from '../pointing/idle-focus.ts';
import { ShelfItems } from '../shelf/ShelfItems.tsx';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { createQuery } from '../state/query.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { Menu, MenuItem } from '../widgets/Menu.tsx';
import { ErrorState, LoadingState, Notice } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { Blocks } from './Blocks.tsx';
import { setShownDocument } from './commands.ts';
import { showExport } from './ExportDialog.tsx';
import { sectionsOf } from './item-lists.ts';
import { ItemControls } from './ItemControls.tsx';
import { bindToOpenLog, editDetails } from './report-actions.tsx';
import { SECTION_KINDS } from './section-kinds.ts';
import { editSection } from './SectionDialog.tsx';

export function ReportView(props: { report: Report; chooser: JSX.Element }): JSX.Element {
  const workspace = useWorkspace();
  const { reports } = workspace;
  const { state } = useLog();
  const report = createMemo(() => props.report, undefined, { equals: isSame });
  const flags = useAtom(workspace.flags.all);
  const charts = useAtom(workspace.charts.shelf.all);
  const focuses = useAtom(workspace.topology.focuses.all);
  const evaluated = createQuery(
    (query) => {
      flags();
      charts();
      focuses();
      return evaluateReport(report(), { workspace, query });
    },
    () => `${state().revision} ${state().generation}`,
  );

  const sections = createMemo(() => sectionsOf(workspace, report()));
  createEffect(() => setShownDocument(evaluated.pending() ? undefined : evaluated.value()));
  onCleanup(() => setShownDocument());

  return (
    <>
      <div class="toolbar report-toolbar">
        {props.chooser}
        <span class="grow" />
        <Menu small label="Add a section to the end" icon={Plus} trigger="Add section" placement="bottom-end">
          <For each={SECTION_KINDS}>
            {({ kind, title, hint, icon }) => (
              <MenuItem icon={icon} hint={hint} onSelect={() => editSection(report(), { kind })}>
                {title}
              </MenuItem>
            )}
          </For>
        </Menu>
        <Button small icon={Download} onClick={() => void showExport(report())}>
          Export…
        </Button>
        <Menu small label="More for this report" icon={Ellipsis} placement="bottom-end">
          <MenuItem icon={Pencil} onSelect={() => editDetails(workspace, report())}>
            Title, notes and filter…
          </MenuItem>
          <ShelfItems
            shelf={reports.shelf}
            name={report().name}
            onRenamed={(name) => reports.show({ kind: 'report', name })}
          />
        </Menu>
      </div>
      <Show
        when={!evaluated.error()}
        fallback={<ErrorState title="The report could not be worked out" text={evaluated.error()} />}
      >
        <Show
          when={evaluated.value()}
          fallback={<LoadingState text="Working the report out" share={evaluated.progress()} />}
        >
          {(document) => (
            <div
              ref={takeIdleFocus}
              class="report-scroller"
              data-spot="report"
              tabindex="0"
              role="group"
              aria-label="Report"
              aria-busy={evaluated.pending()}
            >
              <article class="report">
                <h2 class="report-title">{document().title}</h2>
                <dl class="report-facts">
                  <For each={document().facts}>
                    {({ label, text }) => (
                      <div>
                        <dt class="eyebrow">{label}</dt>
                        <dd>{text}</dd>
                      </div>
                    )}
                  </For>
                </dl>
                <For each={document().warnings}>
                  {(text) => (
                    <Notice
                      tone="warning"
                      actions={
                        <Button small onClick={() => void attempt(() => bindToOpenLog(workspace, report()))}>
                          Use this log
                        </Button>
                      }
                    >
                      {text}
                    </Notice>
                  )}
                </For>
                <Blocks blocks={document().notes} />
                <Index
                  each={document().parts}
                  fallback={<p class="muted">Nothing here yet. Choose Add section, above.</p>}
                >
                  {(part, position) => (
                    <section class="report-part">
                      <div class="row">
                        <h3 class="grow">{part().heading}</h3>
                        <ItemControls list={sections()} position={position} />
                      </div>
                      <Blocks blocks={part().blocks} />
                    </section>
                  )}
                </Index>
              </article>
            </div>
          )}
        </Show>
      </Show>
    </>
  );
}
