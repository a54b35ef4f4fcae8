/**
 * The page's `@font-face` rules with their files inside, since a picture can fetch nothing. The library would gather
 * them itself, but by way of a `base` element, which the content security policy forbids.
 */
export async function embeddedFonts(): Promise<string> {
  const rules = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule);
  const embedded = rules.map(async ({ cssText }) => {
    const [, address = ''] = /url\("([^"]+)"\)/.exec(cssText) ?? [];
    return cssText.replace(address, await dataAddressOf(await (await fetch(address)).blob()));
  });
  return (await Promise.all(embedded)).join('\n');
}

function dataAddressOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
