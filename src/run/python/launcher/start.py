"""Runs one job for the grader: `start.py warm|cold CASE_FOLDER`.

A student must not be able to tell this from `python their_file.py`. So the launcher imports
almost nothing, and takes what it did import out of `sys.modules` again.
"""

import sys

FRESH_MODULES = frozenset(sys.modules)


def main() -> None:
    import marshal
    import os

    import fork_server
    import functions
    import precompile
    import script

    _, mode, case_folder = sys.argv
    work_folder = os.path.join(case_folder, "work")
    job_path = os.fsencode(os.path.join(case_folder, "job"))
    reply_path = os.fsencode(os.path.join(case_folder, "reply"))
    server = fork_server.ForkServer(FRESH_MODULES) if mode == "warm" else None
    if mark := os.environ.pop("TENTTI_WAIT_MARK", ""):
        import wait_marks

        wait_marks.install(mark)

    for name in sys.modules.keys() - FRESH_MODULES:
        del sys.modules[name]
    sys.path_importer_cache.pop(sys.path[0], None)
    # The server must never import from a student's folder.
    del sys.path[0]
    script.send_prompts_to_stdout()

    # A fork pays for each page that it touches, so what no job decides is made beforehand.
    loader = functions.Loader(work_folder, reply_path)
    if server:
        server.fork_for_each_run(work_folder)
    sys.path.insert(0, work_folder)
    job = marshal.loads(script.read_bytes(job_path))
    if job["env"]:
        os.environ.update(job["env"])

    if job["kind"] == "compile":
        script.leave_now(precompile.run(job))
    if job["kind"] != "script":
        loader.load_and_answer(job)
    status = script.run(job, work_folder)
    if server and not server.shutdown_is_observable():
        script.leave_now(status)
    sys.exit(status)


main()
