import { type Component, lazy } from 'solid-js';

/** A module's component, loaded when it is first rendered. */
export function lazyNamed<Module, Name extends keyof Module>(load: () => Promise<Module>, name: Name): Module[Name] {
  return lazy(async () => ({ default: (await load())[name] as Component })) as Module[Name];
}
