import { expect, test } from 'vitest';
import { requestFilter, requestIdOf } from '../../app/ui/records/request.ts';

const UUID = '3f2504e0-4f89-11d3-9a0c-0305e82c3301';

test.each([
  ['prefers a trace to a request', { requestId: 'r1', 'span.traceId': 't1' }, '', 't1'],
  ['skips an id that stands for none', { trace_id: '0000', request_id: 'r1' }, '', 'r1'],
  ['does not take a request line for an id', { request: 'GET / HTTP/1.1' }, '', undefined],
  ['finds a UUID in the message', {}, `handling ${UUID} now`, UUID],
])('%s', (_, fields, message, id) => {
  expect(requestIdOf({ fields, message })?.id).toBe(id);
});

test.each([
  ['a long id as text', UUID, `"${UUID}"`],
  ['a middling id as a whole word', 'req-1234', String.raw`/\breq-1234\b/`],
  ['a short id only in fields of its kind', '42', 'request_id:42 OR reqId:42'],
])('searches for %s', (_, id, filter) => {
  expect(requestFilter({ field: 'request_id', id }, ['reqId', 'status', 'trace_id'])).toBe(filter);
});
