// What the build gives this folder.

declare module "*.py" {
  const text: string;
  export default text;
}

declare module "pyodide/pyodide.asm.mjs" {
  const create: NonNullable<import("pyodide").PyodideConfig["createPyodideModule"]>;
  export default create;
}

interface SiteFile {
  url: string;
  size: number;
}

/** A site that was built without pip has no numpy. */
declare const PYTHON_FILES: Record<"worker" | "wasm" | "library", SiteFile> & { numpy?: SiteFile };
