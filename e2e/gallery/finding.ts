import type { Page } from '@playwright/test';

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).first();

/** Waits until these words show. */
export const text = (page: Page, words: string) => page.getByText(words).first().waitFor();
