/** Written by scripts/build-kernels.ts. This declaration lets the type checker run before any build. */
export declare const KERNEL_BINARY: Uint8Array<ArrayBuffer>;
