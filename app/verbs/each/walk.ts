import { describeFailure } from '../../../protocol/failure.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { textMask } from '../masking.ts';
import { shelfCall } from '../shelf-calls.ts';
import { type Approval, defineVerb, type Effect, quoted, type Result, type VerbContext } from '../verb.ts';
import { contentsOf, toStep, type WalkInput, walkInput } from '../walk/input.ts';

interface Operation {
  effect: Effect;
  approval?: Approval;
  run(context: VerbContext): Promise<Result>;
}

export const walk = defineVerb({
  name: 'walk',
  description:
    'A walk is a saved tour of this log, which the user steps through without you. One operation a call: name with steps saves or replaces it; play shows a step; end stops; reel exports it.',
  input: walkInput,
  mostlyAsked: true,
  effect: (input, workspace) => operationOf(input, workspace).effect,
  approval: (input, workspace) => operationOf(input, workspace).approval!,
  run: (input, context) => operationOf(input, context.workspace).run(context),
});

function operationOf(input: WalkInput, workspace: Workspace): Operation {
  const { walks, pointing, logs } = workspace;
  const onShelf = shelfCall(input, walks.shelf);
  if (onShelf) return onShelf;
  const { name, steps, play, end, reel } = input;
  if ([steps, play, end, reel].filter((given) => given !== undefined).length !== 1) {
    throw new Error('Give exactly one of steps, play, end, reel, delete, rename and restore.');
  }
  if (!steps && (input.title ?? input.conversation) !== undefined)
    throw new Error('title and conversation go with steps.');
  if (!steps) pointing.requireStage();
  if (end) return { effect: 'view', run: async () => (walks.end(), { ended: true }) };
  if (name === undefined) throw new Error('Give the walk’s name. context lists those that there are.');
  logs.require();
  if (steps) return saving(name, input, workspace);
  walks.shelf.require(name);
  return reel === undefined ? playing(name, input.step ?? 1) : reeling(name, reel);
}

function saving(name: string, input: WalkInput, { walks }: Workspace): Operation {
  const contents = contentsOf(input);
  const replaces = walks.shelf.find(name) !== undefined;
  return {
    effect: 'stored',
    approval: {
      action: `${replaces ? 'replace' : 'save'} the walk ${quoted(name)}`,
      consequence: replaces ? 'The walk as it is now moves to Recently deleted.' : 'It is added to the project.',
    },
    async run(context) {
      const steps = [];
      for (const [at, step] of contents.steps.entries()) {
        try {
          steps.push(await toStep(step, context));
        } catch (cause) {
          throw new Error(`Nothing was saved. Step ${at + 1}: ${describeFailure(cause).message}`, { cause });
        }
      }
      await walks.save({ ...contents, name, title: input.title ?? '', steps });
      return { saved: name, steps: steps.length };
    },
  };
}

function playing(name: string, step: number): Operation {
  return {
    effect: 'view',
    async run({ workspace, query }) {
      const { walk: played, problems } = await workspace.walks.play(name, step - 1, query.signal);
      const { steps } = played;
      const warnings = problems.length > 0 ? problems : undefined;
      return { playing: name, step, of: steps.length, caption: steps[step - 1]?.caption, warnings };
    },
  };
}

function reeling(name: string, path: string): Operation {
  if (!/\.html?$/i.test(path)) throw new Error('End reel in .html.');
  return {
    effect: 'file',
    approval: {
      action: `write the walk ${quoted(name)} to ${quoted(path)}`,
      consequence:
        'The window plays it through, and a new page with a picture of each step goes in the exchange folder.',
    },
    async run({ workspace, query }) {
      await workspace.exchange.plan(path);
      const { makeReel } = await import('../../workspace/pointing/reel.ts');
      return workspace.exchange.write(
        path,
        await makeReel(workspace, name, { ...query, maskText: textMask(query.mask) }),
      );
    },
  };
}
