/** What can be imported from a bundle. */
export const CATEGORIES = ['GRAPHS', 'REPORTS', 'VIEW', 'FLAGS'] as const;
export type Category = (typeof CATEGORIES)[number];
