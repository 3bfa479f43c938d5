#pragma once

#include "gpu/analysis/summary.h"

namespace gridscope {

// The latest runs, one of which can be pinned to compare others with.
class RunHistory {
public:
    struct Run {
        int number = 0;
        std::shared_ptr<const Summary> summary;
        int shownAt = 0;
    };

    // A run that is here already keeps its number. Old ones give way, but for the pinned one.
    void noteShown(const Summary &summary);
    void pin(int number) { m_pinned = number; } // 0 for none

    const std::vector<Run> &runs() const { return m_runs; }
    int pinned() const { return m_pinned; }
    int numberOf(const Summary &summary) const; // 0 if it is not here
    // The pinned run; or else, or if this is the pinned run, the one that was shown before.
    std::shared_ptr<const Summary> counterpartOf(const Summary &summary) const;

private:
    std::vector<Run> m_runs;
    int m_pinned = 0;
    int m_made = 0;
    int m_shown = 0;
};

} // namespace gridscope
