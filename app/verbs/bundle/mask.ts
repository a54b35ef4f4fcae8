import { createMasker } from '../../review/masker.ts';
import { loadMaskKey } from '../../store/mask-key.ts';
import type { PackRequest } from '../../workspace/bundles/pack.ts';
import type { Workspace } from '../../workspace/workspace.ts';

/** A bundle leaves the machine, so this masks even while masking for models is off. */
export async function bundleMask({ store, settings }: Workspace): Promise<PackRequest['mask']> {
  const masking = { key: await loadMaskKey(store), personalData: settings.value.get().maskPersonalData };
  return { settings: masking, text: createMasker(masking).mask };
}
