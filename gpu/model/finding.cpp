#include "gpu/model/finding.h"

namespace gridscope {

Finding Finding::withSeverity(Severity other) const
{
    Finding finding = *this;
    finding.severity = other;
    return finding;
}

Finding Finding::as(FindingKind otherKind, SourceLine at) const
{
    Finding finding = *this;
    finding.kind = otherKind;
    finding.place = std::move(at);
    return finding;
}

Finding findingOf(const Error &error, const std::string &file)
{
    Finding finding{Severity::Error, error.message};
    finding.cudaError = error.cudaError;
    finding.place = {file, error.line};
    switch (error.kind) {
    case Failure::Illegal: finding.kind = FindingKind::IllegalLaunch; break;
    case Failure::Compile: finding.kind = FindingKind::Compile; break;
    case Failure::Fault:
        finding.kind =
            error.cudaError == "cudaErrorMisalignedAddress" ? FindingKind::Misaligned : FindingKind::Fault;
        break;
    case Failure::Timeout: finding.kind = FindingKind::Timeout; break;
    case Failure::TooLarge: finding.kind = FindingKind::Limit; break;
    case Failure::Unavailable: finding.kind = FindingKind::Unsupported; break;
    case Failure::Guess:
        finding.severity = Severity::Note;
        finding.kind = FindingKind::Guess;
        break;
    case Failure::Usage:
    case Failure::Cancelled: break;
    }
    return finding;
}

} // namespace gridscope
