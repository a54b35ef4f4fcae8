import { createMemo, type JSX, Show } from 'solid-js';
import type { Activity } from '../../workspace/topology/activity.ts';
import { captionOf } from '../../workspace/topology/caption.ts';
import { isQuiet } from '../../workspace/topology/coverage.ts';
import { type GraphNode, isTrigger, titleOf } from '../../workspace/topology/graph.ts';
import type { Box } from '../../workspace/topology/layout.ts';

interface NodeShapeProps {
  node: GraphNode;
  activity: Activity | undefined;
  box: Box;
  /** Its number on the marked path. */
  step: number | undefined;
}

export function NodeShape(props: NodeShapeProps): JSX.Element {
  const caption = createMemo(() => captionOf(props.node, props.activity));
  return (
    <g
      transform={`translate(${props.box.x} ${props.box.y})`}
      data-trigger={isTrigger(props.node)}
      data-quiet={isQuiet(props.node, props.activity)}
      data-failing={caption().alarm?.level === 'error'}
    >
      <title>{[titleOf(props.node), props.node.className ?? []].flat().join('\n')}</title>
      <rect width={props.box.width} height={props.box.height} rx={isTrigger(props.node) ? props.box.height / 2 : 8} />
      <text class="graph-title" x={props.box.width / 2} y="20">
        {props.box.title}
      </text>
      <text class="graph-caption" x={props.box.width / 2} y="36">
        {caption().text}
        <tspan data-level={caption().alarm?.level}>{caption().alarm?.text}</tspan>
      </text>
      <Show when={props.step}>
        <circle cx="3" cy="3" r="9" />
        <text class="graph-order" x="3" y="6.5">
          {props.step}
        </text>
      </Show>
    </g>
  );
}
