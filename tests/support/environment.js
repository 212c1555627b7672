// Lets a test under Node read the environment variables that CTest sets.
Module.preRun = () => typeof ENV === "object" && Object.assign(ENV, process.env);
