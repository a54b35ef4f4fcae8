import { createMasker } from '../../review/masker.ts';
import type { PackRequest } from '../../workspace/bundles/pack.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export function bundleMask(workspace: Workspace): PackRequest['mask'] {
  const settings = workspace.forcedMaskSettings();
  return { settings, text: createMasker(settings).mask };
}
