/** The browser's plain picker. It gives no files when it is cancelled. */
export async function pickFiles(options: { multiple?: boolean; accept?: string }): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  input.click();
  await new Promise((resolve) => ['change', 'cancel'].forEach((type) => input.addEventListener(type, resolve)));
  return [...(input.files ?? [])];
}
