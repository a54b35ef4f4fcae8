import * as z from 'zod';

// Otherwise zod probes `eval` when the first schema is built, which the content security policy reports.
z.config({ jitless: true });
