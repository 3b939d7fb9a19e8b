// Parts of the site that load only when they are needed. A page under file:// may run a neighboring
// script, but neither read nor import it, so each is a classic script that hands over one value.

/** Runs one of the site's scripts, and gives what that offers. */
export function demand<T>(src: string): Promise<T> {
  const script = Object.assign(document.createElement("script"), { src });
  document.head.append(script);
  return new Promise<T>((resolve, reject) => {
    script.addEventListener("offer", (event) => resolve((event as CustomEvent<T>).detail));
    script.onerror = () => reject(new Error(`the site's file ${src} did not load`));
  }).finally(() => script.remove());
}

/** For such a script to call as it runs. */
export function offer(detail: unknown): void {
  document.currentScript?.dispatchEvent(new CustomEvent("offer", { detail }));
}
