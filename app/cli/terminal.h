#pragma once

#include <QElapsedTimer>
#include <QSocketNotifier>
#include <QTimer>

#include <functional>

namespace gridscope::cli {

// Our standard streams, lent to a program. On a terminal, a line below its output shows progress.
class Terminal {
public:
    // `passInput` gets nothing at the input's end.
    explicit Terminal(const std::function<void(const std::string &)> &passInput);

    // One piece is read for each time that it is wanted.
    void wantInput() { m_input.setEnabled(true); }
    // Raises Failure::Usage if it cannot be written.
    void print(std::FILE *stream, std::string_view bytes);
    void showProgress(const std::string &stage, double fraction);
    void hideProgress();

private:
    QSocketNotifier m_input;
    QElapsedTimer m_sinceOutput;
    QTimer m_stale;
    bool m_showsProgress = false;
    bool m_isAtLineStart = true;
};

} // namespace gridscope::cli
