// A class's programs and their results. They are other people's work, and are never stored.

import {
  type Outcome,
  type Project,
  Results,
  type SourceFile,
  type Student,
  type Test,
} from "#tester";

/** An outcome, with the files as they were when it was tested. */
export interface Result {
  outcome: Outcome;
  files: SourceFile[];
}

export class Roster {
  /** Of the first students, in their order. */
  readonly results: Result[] = [];
  readonly summary = new Results();
  /** The result that is open. */
  shown: Result | undefined;

  constructor(readonly students: Student[]) {}

  get isDone(): boolean {
    return this.results.length === this.students.length;
  }

  async testRest(
    options: Project["options"],
    test: (project: Project) => Promise<Test>,
  ): Promise<void> {
    for (const { name, files, refusal } of this.students.slice(this.results.length)) {
      const project = { files, options };
      let outcome: Outcome;
      try {
        outcome = refusal
          ? this.summary.refuse(name, refusal)
          : this.summary.add(name, project, await test(project));
      } catch (error) {
        // Any other error, such as a failed download, would be the same for all.
        if (!(error instanceof WebAssembly.RuntimeError)) throw error;
        outcome = this.summary.refuse(name, "gridstep itself failed on it");
      }
      this.results.push({ outcome, files });
    }
  }
}
