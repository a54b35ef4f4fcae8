import type { Assistant } from '../../assistant/assistant.ts';
import { useApp } from '../state/app.ts';

export const useAssistant = (): Assistant => useApp().assistant;
