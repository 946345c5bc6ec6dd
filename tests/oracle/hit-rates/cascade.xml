<?xml version="1.0"?>
<opencv_storage>
<cascade>
  <stageType>BOOST</stageType>
  <featureType>HOG</featureType>
  <height>24</height>
  <width>24</width>
  <stageParams>
    <boostType>GAB</boostType>
    <minHitRate>9.7000002861022949e-01</minHitRate>
    <maxFalseAlarm>5.0000000000000000e-01</maxFalseAlarm>
    <weightTrimRate>9.4999999999999996e-01</weightTrimRate>
    <maxDepth>1</maxDepth>
    <maxWeakCount>100</maxWeakCount></stageParams>
  <featureParams>
    <maxCatCount>0</maxCatCount>
    <featSize>36</featSize></featureParams>
  <stageNum>4</stageNum>
  <stages>
    <!-- stage 0 -->
    <_>
      <maxWeakCount>7</maxWeakCount>
      <stageThreshold>-8.2167226076126099e-01</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            0 -1 1 6.4657363109290600e-03</internalNodes>
          <leafValues>
            7.0793652534484863e-01 -4.7422681003808975e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 26 1.4228010550141335e-02</internalNodes>
          <leafValues>
            4.3905681371688843e-01 -3.7744155526161194e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 11 6.3339662738144398e-03</internalNodes>
          <leafValues>
            5.3974252939224243e-01 -2.5306913256645203e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 35 2.1867232862859964e-03</internalNodes>
          <leafValues>
            7.6199138164520264e-01 -1.9936273992061615e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 30 3.7888456135988235e-02</internalNodes>
          <leafValues>
            -2.8840109705924988e-01 3.8995641469955444e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 24 6.1529792845249176e-02</internalNodes>
          <leafValues>
            -2.6181247830390930e-01 4.6969848871231079e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 5 6.3142076134681702e-02</internalNodes>
          <leafValues>
            -2.1066096425056458e-01 6.0457605123519897e-01</leafValues></_></weakClassifiers></_>
    <!-- stage 1 -->
    <_>
      <maxWeakCount>9</maxWeakCount>
      <stageThreshold>-3.2857924699783325e-01</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            0 -1 28 2.0618818700313568e-02</internalNodes>
          <leafValues>
            4.3525180220603943e-01 -1.7213115096092224e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 15 6.8462409079074860e-02</internalNodes>
          <leafValues>
            -1.6611520946025848e-01 5.5578881502151489e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 33 4.7144938260316849e-02</internalNodes>
          <leafValues>
            -2.1801187098026276e-01 4.9198165535926819e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 9 3.2337002456188202e-02</internalNodes>
          <leafValues>
            -3.2774198055267334e-01 3.3744385838508606e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 3 6.1961799860000610e-02</internalNodes>
          <leafValues>
            -2.7886971831321716e-01 4.2226994037628174e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 31 3.7284005433320999e-02</internalNodes>
          <leafValues>
            1.5481546521186829e-01 -6.2413609027862549e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 1 1.0803721379488707e-03</internalNodes>
          <leafValues>
            5.3153437376022339e-01 -1.6052073240280151e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 35 3.4119784832000732e-02</internalNodes>
          <leafValues>
            1.1543920636177063e-01 -6.5835243463516235e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 23 3.3422827720642090e-02</internalNodes>
          <leafValues>
            1.2463265657424927e-01 -5.7488131523132324e-01</leafValues></_></weakClassifiers></_>
    <!-- stage 2 -->
    <_>
      <maxWeakCount>12</maxWeakCount>
      <stageThreshold>-4.5697727799415588e-01</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            0 -1 8 2.6715040206909180e-02</internalNodes>
          <leafValues>
            4.1311475634574890e-01 -2.7368420362472534e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 30 7.2201646864414215e-02</internalNodes>
          <leafValues>
            -1.4926102757453918e-01 5.5788052082061768e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 34 4.3444670736789703e-02</internalNodes>
          <leafValues>
            -2.6512169837951660e-01 3.1710240244865417e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 4 7.2511583566665649e-02</internalNodes>
          <leafValues>
            -1.6197697818279266e-01 5.7177996635437012e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 3 5.5034711956977844e-02</internalNodes>
          <leafValues>
            -2.7945852279663086e-01 3.2557496428489685e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 33 7.2307683527469635e-02</internalNodes>
          <leafValues>
            -8.4921039640903473e-02 5.7470422983169556e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 2 1.2383919209241867e-02</internalNodes>
          <leafValues>
            2.3140706121921539e-01 -2.6731407642364502e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 6 5.4871317843208089e-05</internalNodes>
          <leafValues>
            -7.9571717977523804e-01 1.0932096093893051e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 12 1.5183988958597183e-02</internalNodes>
          <leafValues>
            2.3752056062221527e-01 -2.9372346401214600e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 32 1.6329899430274963e-02</internalNodes>
          <leafValues>
            2.1464955806732178e-01 -2.8719788789749146e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 29 3.7744093686342239e-02</internalNodes>
          <leafValues>
            1.0033844411373138e-01 -5.1102864742279053e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 18 1.5013908967375755e-02</internalNodes>
          <leafValues>
            -2.9016438126564026e-01 2.0737580955028534e-01</leafValues></_></weakClassifiers></_>
    <!-- stage 3 -->
    <_>
      <maxWeakCount>19</maxWeakCount>
      <stageThreshold>-4.0495312213897705e-01</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            0 -1 28 1.6268869861960411e-02</internalNodes>
          <leafValues>
            4.2352941632270813e-01 -5.5172413587570190e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 36 2.6975548826158047e-03</internalNodes>
          <leafValues>
            4.2395007610321045e-01 -1.4614671468734741e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 0 3.5762310028076172e-02</internalNodes>
          <leafValues>
            1.0139141231775284e-01 -5.1245862245559692e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 27 1.4826215803623199e-02</internalNodes>
          <leafValues>
            1.9367662072181702e-01 -2.7793091535568237e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 1 2.2464010864496231e-02</internalNodes>
          <leafValues>
            1.2129517644643784e-01 -4.8094847798347473e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 13 2.5149412453174591e-02</internalNodes>
          <leafValues>
            1.7054821550846100e-01 -3.6369597911834717e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 10 5.7860039174556732e-02</internalNodes>
          <leafValues>
            -1.9973263144493103e-01 2.8608119487762451e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 22 2.9286976903676987e-02</internalNodes>
          <leafValues>
            -2.4500955641269684e-01 2.1548873186111450e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 11 1.7637424170970917e-02</internalNodes>
          <leafValues>
            1.5318773686885834e-01 -3.1552818417549133e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 30 2.3351499810814857e-02</internalNodes>
          <leafValues>
            -3.5440683364868164e-01 1.1592543125152588e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 19 5.5485796183347702e-03</internalNodes>
          <leafValues>
            -5.1400107145309448e-01 1.1257606744766235e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 25 1.3836742145940661e-03</internalNodes>
          <leafValues>
            3.6241641640663147e-01 -1.2327162921428680e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 14 5.5740967392921448e-02</internalNodes>
          <leafValues>
            7.3607668280601501e-02 -7.8385353088378906e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 7 3.3964570611715317e-03</internalNodes>
          <leafValues>
            3.1308889389038086e-01 -1.6474099457263947e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 16 1.6635412350296974e-02</internalNodes>
          <leafValues>
            -4.5178690552711487e-01 1.7566245794296265e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 20 6.7547342041507363e-05</internalNodes>
          <leafValues>
            -6.9098490476608276e-01 7.8990712761878967e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 0 1.1882454855367541e-03</internalNodes>
          <leafValues>
            4.3499016761779785e-01 -1.3149704039096832e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 17 7.0380017161369324e-02</internalNodes>
          <leafValues>
            7.2836078703403473e-02 -5.6450754404067993e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 21 5.1078565418720245e-02</internalNodes>
          <leafValues>
            -7.3412716388702393e-02 4.5598962903022766e-01</leafValues></_></weakClassifiers></_></stages>
  <features>
    <_>
      <rect>
        0 0 8 8 1</rect></_>
    <_>
      <rect>
        0 0 8 8 6</rect></_>
    <_>
      <rect>
        0 0 8 8 7</rect></_>
    <_>
      <rect>
        0 0 8 8 17</rect></_>
    <_>
      <rect>
        0 0 8 8 21</rect></_>
    <_>
      <rect>
        0 0 8 8 22</rect></_>
    <_>
      <rect>
        0 0 8 8 33</rect></_>
    <_>
      <rect>
        0 4 8 8 7</rect></_>
    <_>
      <rect>
        0 4 8 8 25</rect></_>
    <_>
      <rect>
        0 8 8 8 3</rect></_>
    <_>
      <rect>
        0 8 8 8 4</rect></_>
    <_>
      <rect>
        0 8 8 8 19</rect></_>
    <_>
      <rect>
        0 8 8 8 20</rect></_>
    <_>
      <rect>
        0 8 8 8 23</rect></_>
    <_>
      <rect>
        0 8 8 8 25</rect></_>
    <_>
      <rect>
        0 8 8 8 35</rect></_>
    <_>
      <rect>
        4 0 8 8 8</rect></_>
    <_>
      <rect>
        4 0 8 8 16</rect></_>
    <_>
      <rect>
        4 0 8 8 28</rect></_>
    <_>
      <rect>
        4 0 8 8 35</rect></_>
    <_>
      <rect>
        4 4 8 8 1</rect></_>
    <_>
      <rect>
        4 4 8 8 14</rect></_>
    <_>
      <rect>
        4 8 8 8 26</rect></_>
    <_>
      <rect>
        4 8 8 8 32</rect></_>
    <_>
      <rect>
        8 0 8 8 8</rect></_>
    <_>
      <rect>
        8 0 8 8 9</rect></_>
    <_>
      <rect>
        8 0 8 8 10</rect></_>
    <_>
      <rect>
        8 0 8 8 11</rect></_>
    <_>
      <rect>
        8 0 8 8 14</rect></_>
    <_>
      <rect>
        8 0 8 8 16</rect></_>
    <_>
      <rect>
        8 0 8 8 31</rect></_>
    <_>
      <rect>
        8 4 8 8 9</rect></_>
    <_>
      <rect>
        8 4 8 8 34</rect></_>
    <_>
      <rect>
        8 8 8 8 12</rect></_>
    <_>
      <rect>
        8 8 8 8 26</rect></_>
    <_>
      <rect>
        8 8 8 8 28</rect></_>
    <_>
      <rect>
        8 8 8 8 33</rect></_></features></cascade>
</opencv_storage>
