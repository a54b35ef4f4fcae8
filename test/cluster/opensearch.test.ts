// The suites share one server, which takes a while to start.
import { afterAll, beforeAll, describe, test } from 'vitest';
import { describeManual } from '../docs/cluster-examples.ts';
import { describeAnswers } from './live/answers.ts';
import { describeChanges } from './live/changes.ts';
import { describeCommands } from './live/commands.ts';
import { describeLostNode } from './live/lost-node.ts';
import { describeMappings } from './live/mappings.ts';
import { describeMasking } from './live/masking.ts';
import { describeVerbs } from './live/verbs.ts';
import { NO_SERVER, type Node, OPENSEARCH_HOME, startNode } from './opensearch.ts';

if (OPENSEARCH_HOME || process.env.npm_lifecycle_event === 'test:cluster') {
  describe('OpenSearch', () => {
    const node = {} as Node;
    beforeAll(async () => void Object.assign(node, await startNode()), 300_000);
    afterAll(() => node.stop?.());
    describeAnswers(node);
    describeMappings(node);
    describeMasking(node);
    describeChanges(node);
    describeVerbs(node);
    describeCommands(node);
    describeManual(node);
    describeLostNode(node);
  });
} else {
  test('OpenSearch', ({ skip }) => {
    console.warn(NO_SERVER);
    skip(NO_SERVER);
  });
}
