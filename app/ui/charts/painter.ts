import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { Axis } from '../../workspace/charts/axes.ts';
import type { Scene } from '../../workspace/charts/scene.ts';
import { penOf, type Shape, shapesOver, shapesUnder } from '../../workspace/charts/shapes.ts';
import type { Colour } from '../../workspace/reports/palette.ts';

const FONT = '11px Inter, system-ui, sans-serif';
const AXES = ['time', 'left', 'right'] as const;
const SIDES = { time: 2, left: 3, right: 1 };

export interface Frame {
  scene: Scene;
  width: number;
  height: number;
  colour: (ink: Colour) => string;
}

export interface Painter {
  paint(frame: Frame): void;
  destroy(): void;
}

/** Paints scenes with uPlot. Each line has its own times, which is uPlot's faceted mode. */
export function createPainter(element: HTMLElement): Painter {
  let plot: uPlot | undefined;
  let latest: Frame;
  let builtFor = '';

  function paint(frame: Frame): void {
    latest = frame;
    const { scene, width, height, colour } = frame;
    const lines = scene.lines.map(({ source, dots }) => [source.colour, source.rightAxis, dots.length === 1]);
    const build = JSON.stringify([scene.data.chart.style, lines, colour('surface')]);
    if (!plot || build !== builtFor) {
      plot?.destroy();
      plot = new uPlot(
        optionsOf(() => latest),
        dataOf(scene),
        element,
      );
      builtFor = build;
    }
    plot.batch((same: uPlot) => {
      if (same.width !== width || same.height !== height) same.setSize({ width, height });
      for (const [position, { dots }] of scene.lines.entries())
        same.series[position + 2]!.width = dots.length > width ? 1 : 1.5;
      same.setData(dataOf(scene), false);
      for (const name of AXES) same.setScale(name, { min: scene[name]?.min ?? 0, max: scene[name]?.max ?? 1 });
    });
  }

  return { paint, destroy: () => plot?.destroy() };
}

/** uPlot takes its x scale from the first line, so an empty one stands before the chart's own. */
function dataOf({ lines }: Scene): uPlot.AlignedData {
  const facets = lines.map(({ dots }) => [dots.map(({ timeMs }) => timeMs), dots.map(({ value }) => value)]);
  return [null, [[], []], ...facets] as unknown as uPlot.AlignedData;
}

function optionsOf(frame: () => Frame): uPlot.Options {
  const { scene, width, height, colour } = frame();
  const box = (): Scene['box'] => frame().scene.box;
  const ticks = (name: (typeof AXES)[number]): Axis['ticks'] => frame().scene[name]?.ticks ?? [];
  const facets = (scale: string): uPlot.Series.Facet[] => [
    { scale: 'time', auto: false },
    { scale, auto: false },
  ];
  const rule = { stroke: colour('border'), width: 1 };
  const lines = scene.lines.map(({ source, dots }): uPlot.Series => {
    const { stroke, dash } = penOf(source);
    const style = dots.length === 1 ? 'points' : scene.data.chart.style;
    const paths = {
      line: uPlot.paths.linear!(),
      step: uPlot.paths.stepped!({ align: 1 }),
      points: uPlot.paths.points!(),
    };
    return {
      facets: facets(source.rightAxis ? 'right' : 'left'),
      scale: source.rightAxis ? 'right' : 'left',
      paths: style === 'points' ? (self, ...rest) => ({ ...paths.points(self, ...rest), stroke: null }) : paths[style],
      stroke: colour(stroke),
      fill: style === 'points' ? colour(stroke) : undefined,
      dash: dash.map((length) => length * devicePixelRatio),
      pxAlign: style === 'step',
      points: { show: false, size: 3.5, width: 0 },
    };
  });
  return {
    mode: 2,
    width,
    height,
    legend: { show: false },
    cursor: { show: false },
    padding: [
      () => box().top,
      () => frame().width - box().right,
      () => frame().height - box().bottom,
      () => box().left,
    ],
    scales: {
      time: { time: false, auto: false, ori: 0 },
      left: { auto: false, ori: 1 },
      right: { auto: false, ori: 1 },
    },
    series: [{}, { facets: facets('left'), paths: () => null }, ...lines],
    axes: AXES.map((name) => ({
      scale: name,
      side: SIDES[name],
      size: 0,
      space: 1,
      gap: name === 'time' ? 5 : 8,
      font: FONT,
      stroke: colour('text-faint'),
      grid: { ...rule, show: name !== 'time' },
      ticks: { ...rule, show: name === 'time', size: 4 },
      splits: () => ticks(name).map(({ value }) => value),
      values: () => ticks(name).map(({ label }) => label),
    })),
    hooks: {
      drawAxes: [({ ctx }) => paintShapes(ctx, shapesUnder(frame().scene), colour)],
      draw: [({ ctx }) => paintShapes(ctx, shapesOver(frame().scene), colour)],
    },
  };
}

function paintShapes(canvas: CanvasRenderingContext2D, shapes: Shape[], colour: Frame['colour']): void {
  for (const shape of shapes) {
    canvas.save();
    canvas.scale(uPlot.pxRatio, uPlot.pxRatio);
    if (shape.fill) canvas.fillStyle = colour(shape.fill);
    if ('text' in shape) {
      Object.assign(canvas, { font: FONT, textAlign: shape.anchor, textBaseline: 'alphabetic' });
      Object.assign(canvas, { strokeStyle: colour('surface'), lineWidth: 4, lineJoin: 'round' });
      canvas.setLineDash([]);
      canvas.strokeText(shape.text, shape.x, shape.y);
      canvas.fillText(shape.text, shape.x, shape.y);
    } else {
      const path = new Path2D(shape.path);
      canvas.globalAlpha = shape.opacity ?? 1;
      if (shape.fill) canvas.fill(path);
      if (shape.stroke) {
        Object.assign(canvas, { strokeStyle: colour(shape.stroke), lineWidth: shape.width ?? 1, lineCap: 'butt' });
        canvas.setLineDash(shape.dash ?? []);
        canvas.stroke(path);
      }
    }
    canvas.restore();
  }
}
