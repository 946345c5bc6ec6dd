#pragma once

#include <haarvest/detection/detector.hpp>
#include <utility>
#include <vector>

namespace binding {

/// A loan of one of the workspaces that all models share. There are as many as calls have ever overlapped.
/// The interpreter's lock guards them, so it must be held when a loan begins and ends.
class WorkspaceLoan {
public:
    using Workspace = haarvest::Detector::Workspace;

    WorkspaceLoan() {
        if (idle().empty()) return;
        workspace_ = std::move(idle().back());
        idle().pop_back();
    }

    WorkspaceLoan(const WorkspaceLoan&) = delete;
    WorkspaceLoan& operator=(const WorkspaceLoan&) = delete;
    ~WorkspaceLoan() { idle().push_back(std::move(workspace_)); }

    Workspace& operator*() { return workspace_; }

    /// Ends the idle workspaces' threads, and frees their memory.
    static void releaseIdle() { idle().clear(); }

private:
    /// Never destroyed, as a daemon thread may outlive the statics.
    static std::vector<Workspace>& idle() {
        static auto* const workspaces = new std::vector<Workspace>();
        return *workspaces;
    }

    Workspace workspace_;
};

}  // namespace binding
