#pragma once

// LightGBM and XGBoost, if they were found: one thread, logistic loss, learning rate 1, and otherwise their
// defaults.

#include <cstddef>
#include <cstdint>
#include <haarvest/core/error.hpp>
#include <memory>
#include <string>
#include <support/tables.hpp>
#include <vector>

#ifdef HAVE_LIGHTGBM
#include <LightGBM/c_api.h>
#endif
#ifdef HAVE_XGBOOST
#include <xgboost/c_api.h>
#endif

namespace peers {

using haarvest::detail::concat;
using Handle = std::unique_ptr<void, int (*)(void*)>;

/// A table in one block of memory, row by row.
struct Matrix {
    std::size_t rows;
    std::size_t columns;
    std::vector<float> values;
    std::vector<float> labels;

    explicit Matrix(const support::Table& table) : rows(table.rows.size()), columns(table.rows[0].size()) {
        values.reserve(rows * columns);
        for (const support::Row& row : table.rows) values.insert(values.end(), row.begin(), row.end());
        for (const int label : table.labels) labels.push_back(static_cast<float>(label));
    }
};

#ifdef HAVE_LIGHTGBM

class LightGbm {
public:
    static constexpr const char* name = "LightGBM";

    /// Bins the table.
    explicit LightGbm(const Matrix& table) {
        void* data = nullptr;
        const auto rows = static_cast<int>(table.rows);
        check(LGBM_DatasetCreateFromMat(table.values.data(), C_API_DTYPE_FLOAT32, rows,
                                        static_cast<int>(table.columns), 1, common, nullptr, &data));
        data_.reset(data);
        check(LGBM_DatasetSetField(data, "label", table.labels.data(), rows, C_API_DTYPE_FLOAT32));
    }

    void train(int rounds, int leaves) {
        void* booster = nullptr;
        check(LGBM_BoosterCreate(data_.get(), concat(common, " num_leaves=", leaves).c_str(), &booster));
        booster_.reset(booster);
        for (int round = 0, finished = 0; round < rounds; ++round)
            check(LGBM_BoosterUpdateOneIter(booster, &finished));
    }

    [[nodiscard]] std::vector<double> scores(const Matrix& table) const {
        std::vector<double> scores(table.rows);
        std::int64_t length = 0;
        check(LGBM_BoosterPredictForMat(booster_.get(), table.values.data(), C_API_DTYPE_FLOAT32,
                                        static_cast<int>(table.rows), static_cast<int>(table.columns), 1,
                                        C_API_PREDICT_RAW_SCORE, 0, -1, common, &length, scores.data()));
        return scores;
    }

private:
    static constexpr const char* common = "objective=binary learning_rate=1 num_threads=1 verbose=-1";

    static void check(int status) {
        if (status != 0) haarvest::detail::fail(name, ": ", LGBM_GetLastError());
    }

    Handle data_{nullptr, LGBM_DatasetFree};
    Handle booster_{nullptr, LGBM_BoosterFree};
};

#endif

#ifdef HAVE_XGBOOST

class XgBoost {
public:
    static constexpr const char* name = "XGBoost";

    /// Bins the table as a quantile matrix, which is XGBoost's fastest way in.
    explicit XgBoost(const Matrix& table) {
        void* proxy = nullptr;
        check(XGProxyDMatrixCreate(&proxy));
        Feed feed{table, {proxy, XGDMatrixFree}};
        void* data = nullptr;
        check(XGQuantileDMatrixCreateFromCallback(&feed, proxy, nullptr, Feed::reset, Feed::next,
                                                  R"({"missing": NaN, "nthread": 1, "max_bin": 256})",
                                                  &data));
        data_.reset(data);
        check(XGDMatrixSetInfoFromInterface(data, "label", describe(table.labels, table.rows, 1).c_str()));
    }

    void train(int rounds, int leaves) {
        void* booster = nullptr;
        void* data = data_.get();
        check(XGBoosterCreate(&data, 1, &booster));
        booster_.reset(booster);
        const auto set = [&](const char* key, const auto& value) {
            check(XGBoosterSetParam(booster, key, concat(value).c_str()));
        };
        set("objective", "binary:logistic");
        set("eta", 1);
        set("nthread", 1);
        set("grow_policy", "lossguide");
        set("max_depth", leaves - 1);
        set("max_leaves", leaves);
        for (int round = 0; round < rounds; ++round) check(XGBoosterUpdateOneIter(booster, round, data));
    }

    [[nodiscard]] std::vector<double> scores(const Matrix& table) const {
        const char* config = R"({"type": 1, "training": false, "iteration_begin": 0, "iteration_end": 0,
                                 "strict_shape": false, "missing": NaN})";
        const bst_ulong* shape = nullptr;
        bst_ulong dimensions = 0;
        const float* scores = nullptr;
        check(XGBoosterPredictFromDense(booster_.get(),
                                        describe(table.values, table.rows, table.columns).c_str(), config,
                                        nullptr, &shape, &dimensions, &scores));
        return {scores, scores + table.rows};
    }

private:
    struct Feed {
        const Matrix& table;
        Handle proxy;
        bool given = false;

        static void reset(void* self) { static_cast<Feed*>(self)->given = false; }
        static int next(void* self) {
            Feed& feed = *static_cast<Feed*>(self);
            if (feed.given) return 0;
            feed.given = true;
            const Matrix& table = feed.table;
            check(XGProxyDMatrixSetDataDense(feed.proxy.get(),
                                             describe(table.values, table.rows, table.columns).c_str()));
            return 1;
        }
    };

    /// In NumPy's array interface.
    static std::string describe(const std::vector<float>& values, std::size_t rows, std::size_t columns) {
        return concat(R"({"data": [)", reinterpret_cast<std::uintptr_t>(values.data()),
                      R"(, true], "shape": [)", rows, ", ", columns, R"(], "typestr": "<f4", "version": 3})");
    }

    static void check(int status) {
        if (status != 0) haarvest::detail::fail(name, ": ", XGBGetLastError());
    }

    Handle data_{nullptr, XGDMatrixFree};
    Handle booster_{nullptr, XGBoosterFree};
};

#endif

}  // namespace peers
