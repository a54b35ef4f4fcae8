import { bindSteps } from '../../workspace/analyses.ts';
import { quoted, type Result } from '../verb.ts';
import type { Form } from './form.ts';

export const analysisForm: Form = {
  keys: ['analysis'],
  takes: ['bind'],
  prepare({ analysis: name = '', bind }, { analyses }) {
    const steps = bindSteps(analyses.require(name), bind);
    return {
      action: `run the saved analysis ${quoted(name)}`,
      consequence: `It calls ${[...new Set(steps.map(({ verb }) => verb))].map(quoted).join(', ')}. A step that needs your approval asks for it by itself.`,
      async run({ call, budgetChars }) {
        const done: Result[] = [];
        let leftChars = budgetChars * 0.8;
        for (const [at, { verb, input }] of steps.entries()) {
          const { image, ...result } = await call(verb, input).catch((cause: Error) => {
            const rest = `${at > 0 ? 'The steps before it ran, and none' : 'No step'} after it was tried.`;
            throw new Error(`Step ${at + 1} of "${name}" (${verb}) failed: ${cause.message} ${rest}`, { cause });
          });
          const { length } = JSON.stringify(result);
          const fits = length <= leftChars && image === undefined;
          leftChars -= fits ? length : 0;
          done.push(fits ? { verb, result } : { verb, input, leftOut: 'It ran. Call it by itself for its result.' });
        }
        return { analysis: name, steps: done };
      },
    };
  },
};
