#include "gpu/worker/worker.h"

#include <unistd.h>

#include <csignal>

int main()
{
    // The protocol gets standard output to itself; whatever else is printed goes to standard error.
    const int output = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::signal(SIGPIPE, SIG_IGN); // a program may close its input
    gridscope::Channel channel(STDIN_FILENO, output);
    gridscope::Worker(channel).serve();
}
