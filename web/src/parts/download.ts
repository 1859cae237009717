/** Hands the visitor a file. */
export function download(name: string, contents: string | Uint8Array): void {
  const part = typeof contents === "string" ? contents : contents.slice();
  const address = URL.createObjectURL(new Blob([part], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
