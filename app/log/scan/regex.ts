export function statelessRegex({ source, flags }: { source: string; flags: string }): RegExp {
  return new RegExp(source, flags.replace(/[gy]/g, ''));
}
